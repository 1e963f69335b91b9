// Decodes Ogg Vorbis files to floats, and after a seek to 16 bits in one and in two channels.
#include "round_trip.h"
#define STB_VORBIS_HEADER_ONLY
#include "stb_vorbis.c"

enum { SIZE = 1000 };

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    stb_vorbis *sound = stb_vorbis_open_filename(argv[i], NULL, NULL);
    REQUIRE(sound);
    float samples[SIZE];
    for (int frames; (frames = stb_vorbis_get_samples_float_interleaved(sound, 2, samples, SIZE)) > 0;)
      show(samples, 2 * frames * sizeof *samples);
    short pcm[SIZE], right[SIZE];
    REQUIRE(stb_vorbis_seek(sound, 1234));
    // Interleaved output can be mixed to two channels, but not to one.
    for (int frames; (frames = stb_vorbis_get_samples_short_interleaved(sound, 2, pcm, SIZE)) > 0;)
      show(pcm, 2 * frames * sizeof *pcm);
    for (int channels = 1; channels <= 2; channels++) {
      REQUIRE(stb_vorbis_seek_start(sound));
      for (int frames; (frames = stb_vorbis_get_samples_short(sound, channels, (short *[]){pcm, right}, SIZE)) > 0;)
        show(channels == 1 ? pcm : right, frames * sizeof *pcm);
    }
    stb_vorbis_close(sound);
  }
}
