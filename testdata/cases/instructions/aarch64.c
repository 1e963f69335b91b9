//@ flags: -O2 --target=aarch64-linux-gnu
//@ clang: 19 22

void products(long long *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] *= in[i];
}

void widening(long long *restrict out, const int *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] = (long long)in[i] * in[i + 1];
}

float in_order(const float *a, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) //@ +vectorize shows:no_gain warn:none
    sum += a[i];
  return sum;
}

// The divisions take longer than the sum, and run four at a time.
float quotients(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) //@ +vectorize hides:no_gain
    sum += a[i] / b[i];
  return sum;
}

float in_any_order(const float *a, int n) {
#pragma clang fp reassociate(on)
  float sum = 0;
  for (int i = 0; i < n; i++) //@ +vectorize hides:no_gain
    sum += a[i];
  return sum;
}
