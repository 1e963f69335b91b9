#include "dsp.h"

// Each output feeds the next one, so no hint can vectorize this loop.
void lowpass(float *samples, int n, float pole) {
  float state = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) {
    state += (samples[i] - state) * pole;
    samples[i] = state;
  }
}

enum { ECHO_DELAY = 64 };

// Feedback from 64 samples back leaves room for vectors of up to 64 elements.
void echo(q15 *samples, int n, q15 decay) {
  for (int i = ECHO_DELAY; i < n; i++)
    samples[i] += (q15)(samples[i - ECHO_DELAY] * decay >> 15);
}
