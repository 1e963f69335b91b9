#include "dsp.h"

// Integer sums may be reordered freely.
int32_t dot_q15(const q15 *a, const q15 *b, int n) {
  int32_t sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

// Floating-point sums may not, so this one stays scalar.
float dot_float(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

// The hint allows the reordering, and changes the rounding of the result.
float dot_float_reordered(const float *a, const float *b, int n) {
  float sum = 0;
#pragma clang loop vectorize_width(4) interleave_count(2)
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}
