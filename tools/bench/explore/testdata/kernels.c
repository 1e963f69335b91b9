void add_bytes(unsigned char *restrict out, const unsigned char *a, const unsigned char *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] + b[i];
}

void blend(unsigned char *restrict out, const unsigned char *a, const unsigned char *b, int n) {
  for (int i = 0; i < n; i++) out[i] = (a[i] * 77 + b[i] * 179) >> 8;
}

void saxpy(float *restrict out, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++) out[i] = 3 * a[i] + b[i];
}

void dot(float *out, const float *a, const float *b, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) s += a[i] * b[i];
  *out = s;
}

void dot_q15(int *out, const short *a, const short *b, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i] * b[i];
  *out = s;
}

void difference(int *out, const unsigned char *a, const unsigned char *b, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += __builtin_abs(a[i] - b[i]);
  *out = s;
}

void largest(int *out, const int *a, const int *b, int n) {
  int m = 0;
  for (int i = 0; i < n; i++) m = a[i] > m ? a[i] : m;
  *out = m;
}

void saturate(short *restrict out, const int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] > 32767 ? 32767 : a[i] < -32768 ? -32768 : a[i];
}

void polynomial(float *restrict out, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++) out[i] = ((((a[i] * 0.1f + 0.2f) * a[i] + 0.3f) * a[i] + 0.4f) * a[i] + 0.5f) * a[i] + 0.6f;
}

void ratio(float *restrict out, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] / (b[i] + 1);
}
