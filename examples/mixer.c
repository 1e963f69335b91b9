#include "dsp.h"

// Vector code on the host; a pipelined hardware loop on Hexagon.
void mix(int32_t *restrict sum, const q15 *restrict in, int frames, q15 gain) {
#pragma clang loop unroll(disable)
  for (int i = 0; i < frames; i++)
    sum[i] += in[i] * gain >> 15;
}

// The same work, but each store might change `bus->frames`, so the count is not known in advance.
void mix_into_bus(struct bus *bus, const q15 *in, q15 gain) {
  for (int i = 0; i < bus->frames; i++)
    bus->sum[i] += in[i] * gain >> 15;
}

// Hexagon has no divide instruction: this calls a helper, which rules out a hardware loop.
void average(int32_t *sum, int frames, int sources) {
  for (int i = 0; i < frames; i++)
    sum[i] /= sources;
}

// One rare call is enough to keep a loop scalar.
void saturate(q15 *restrict out, const int32_t *restrict sum, int frames, void (*on_clip)(int frame)) {
  for (int i = 0; i < frames; i++) {
    int32_t sample = sum[i];
    if (sample > INT16_MAX || sample < INT16_MIN) {
      on_clip(i);
      sample = sample > 0 ? INT16_MAX : INT16_MIN;
    }
    out[i] = (q15)sample;
  }
}
