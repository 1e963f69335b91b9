#include "kernels.h"

void scale(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) // long
#ifdef FIXED_POINT
    out[i] = in[i] + 1;
#else
    out[i] = in[i] * 3 + 1;
#endif
}

void shift(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(16) interleave_count(1)
  for (int i = 0; i < n; i++) // short
    out[i] = in[i] / (in[i] + 3) / (in[i] + 5);
}

float smooth(const float *in, int n) {
  float state = 0;
  for (int i = 0; i < n; i++) // around
    state = mix(state, in[i]);
  return state;
}

int never(const int *p) {
  int n = 0;
  while (p[n]) // cold
    n++;
  return n;
}
