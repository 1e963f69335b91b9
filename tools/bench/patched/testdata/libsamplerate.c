// Resamples speech up and down, with each converter and several counts of channels.
#include "round_trip.h"
#include <samplerate.h>

enum { FRAMES = 3001, MOST_CHANNELS = 7, SIZE = FRAMES * MOST_CHANNELS };
static short pcm[3 * SIZE];
static int wide[3 * SIZE];
static float in[SIZE], out[3 * SIZE];

int main(void) {
  for (int t = 0; t < SIZE; t++)
    pcm[t] = 4 * voice(t, 70);
  src_short_to_float_array(pcm, in, SIZE);
  for (int converter = SRC_SINC_BEST_QUALITY; converter <= SRC_LINEAR; converter++)
    for (int channels = 1; channels <= MOST_CHANNELS; channels++)
      for (double ratio = 0.37; ratio < 3; ratio *= 2.5) {
        SRC_DATA data = {.data_in = in, .input_frames = FRAMES, .data_out = out, .output_frames = 3 * FRAMES, .src_ratio = ratio};
        REQUIRE(src_simple(&data, converter, channels) == 0);
        const int count = data.output_frames_gen * channels;
        show(out, count * sizeof *out);
        src_float_to_short_array(out, pcm, count);
        show(pcm, count * sizeof *pcm);
        src_float_to_int_array(out, wide, count);
        src_int_to_float_array(wide, out, count);
        show(out, count * sizeof *out);
      }
}
