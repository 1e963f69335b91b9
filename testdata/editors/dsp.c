void gain(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * 0.5f;
}

float dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[k] * b[k];
  return sum;
}

void notify(int sample);

void each(const int *samples) {
  for (int j = 0; j < 100; j++)
    notify(samples[j]);
}
