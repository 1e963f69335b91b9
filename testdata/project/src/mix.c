#include "gain.h"

void louder(int *restrict out, const int *in, int n) { apply_gain(out, in, n, 3); }

void mix(float *restrict out, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    out[i] = a[i] + b[i];
}

float energy(const float *x, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * x[i];
  return sum;
}
