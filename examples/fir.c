#include "dsp.h"

// `in` holds n + taps - 1 samples.
// The inner loop is a sum of integers, which clang vectorizes on the host.
void fir(q15 *restrict out, const q15 *restrict in, int n, const q15 *restrict coefficients, int taps) {
  for (int i = 0; i < n; i++) {
    int32_t sum = 0;
#pragma clang loop unroll(disable)
    for (int k = 0; k < taps; k++)
      sum += in[i + k] * coefficients[k];
    out[i] = (q15)(sum >> 15);
  }
}

// With a count that is known here, the inner loop can vanish.
void fir_fixed(q15 *restrict out, const q15 *restrict in, int n, const q15 *restrict coefficients) {
  for (int i = 0; i < n; i++) {
    int32_t sum = 0;
#pragma clang loop unroll(full)
    for (int k = 0; k < FIR_TAPS; k++)
      sum += in[i + k] * coefficients[k];
    out[i] = (q15)(sum >> 15);
  }
}
