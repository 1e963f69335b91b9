// Encodes speech with GSM 06.10, and decodes it again. A round is a frame of 20 ms. It prints a checksum of both.
#include "workload.h"
#include <gsm.h>

enum { FRAME = 160, FRAMES = 500 };

static gsm_signal speech[FRAMES * FRAME];

int main(int argc, char **argv) {
  for (int t = 0; t < FRAMES * FRAME; t++)
    speech[t] = voice(t, 50);

  gsm encoder = gsm_create(), decoder = gsm_create();
  uint32_t sum = 0;
  for (int frame = 0, frames = rounds(argc, argv, 30000); frame < frames; frame++) {
    gsm_frame packet;
    gsm_signal out[FRAME];
    gsm_encode(encoder, speech + frame % FRAMES * FRAME, packet);
    if (gsm_decode(decoder, packet, out) != 0)
      return 1;
    for (int i = 0; i < FRAME; i++)
      sum = sum * 31 + out[i] + packet[i % sizeof packet];
  }
  printf("%u\n", sum);
}
