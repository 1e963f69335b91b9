// Encodes and decodes speech in each mode of Opus, and loses a packet now and then.
#include "round_trip.h"
#include <opus.h>

enum { RATE = 48000, MOST_SAMPLES = 2 * RATE * 60 / 1000 };

static void call(int application, int channels, int bitrate, int milliseconds, int complexity) {
  OpusEncoder *encoder = opus_encoder_create(RATE, channels, application, NULL);
  OpusDecoder *decoder = opus_decoder_create(RATE, channels, NULL);
  opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bitrate));
  opus_encoder_ctl(encoder, OPUS_SET_COMPLEXITY(complexity));
  opus_encoder_ctl(encoder, OPUS_SET_INBAND_FEC(1));
  opus_encoder_ctl(encoder, OPUS_SET_PACKET_LOSS_PERC(10));
  const int frame = RATE / 1000 * milliseconds;
  for (int start = 0; start < RATE / 2; start += frame) {
    opus_int16 in[MOST_SAMPLES];
    float out[MOST_SAMPLES];
    unsigned char packet[4000];
    for (int i = 0; i < frame * channels; i++)
      in[i] = voice(start + i / channels, 240 + 70 * (i % channels));
    const int size = opus_encode(encoder, in, frame, packet, sizeof packet), lost = start / frame % 7 == 6;
    REQUIRE(size > 0);
    REQUIRE(opus_decode_float(decoder, lost ? NULL : packet, lost ? 0 : size, out, frame, 0) == frame);
    show(packet, size);
    show(out, frame * channels * sizeof *out);
  }
  opus_encoder_destroy(encoder);
  opus_decoder_destroy(decoder);
}

int main(void) {
  const int applications[] = {OPUS_APPLICATION_VOIP, OPUS_APPLICATION_AUDIO, OPUS_APPLICATION_RESTRICTED_LOWDELAY};
  const int milliseconds[] = {20, 10, 5, 60, 20};
  int count = 0;
  for (int a = 0; a < 3; a++)
    for (int channels = 1; channels <= 2; channels++)
      for (int bitrate = 8000; bitrate <= 256000; bitrate *= 2, count++)
        call(applications[a], channels, bitrate, milliseconds[count % 5], 10 - count % 4 * 3);
}
