void mix(float *restrict out, const float *in, float gain, int n) {
  for (int i = 0; i < n; i++)
    out[i] += gain * in[i];
}

float sum(const float *in, int n) {
  float total = 0;
  for (int i = 0; i < n; i++) total += in[i];
  return total;
}
