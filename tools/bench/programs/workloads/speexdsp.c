// A voice call at 16 kHz: cancels the echo, removes the noise, and resamples to 44.1 kHz. A round is a frame of 20 ms.
// It prints the loudness of each second of output, which changes little where rounding does.
#include "workload.h"
#include <math.h>
#include <speex/speex_echo.h>
#include <speex/speex_preprocess.h>
#include <speex/speex_resampler.h>

enum { RATE = 16000, OUT_RATE = 44100, FRAME = 320, TAIL = 4096, QUALITY = 5, LENGTH = 200 * FRAME, FRAMES_PER_SECOND = RATE / FRAME };

static spx_int16_t played[LENGTH], heard[LENGTH];

int main(int argc, char **argv) {
  for (int t = 0; t < LENGTH; t++)
    played[t] = voice(t, 90);
  for (int t = 0; t < LENGTH; t++)
    heard[t] = played[(t + LENGTH - 200) % LENGTH] / 2 + played[(t + LENGTH - 1500) % LENGTH] / 5 + voice(t + 7000, 130) / 2 + noise(150);

  int rate = RATE, frames = rounds(argc, argv, 3000);
  SpeexEchoState *echo = speex_echo_state_init(FRAME, TAIL);
  SpeexPreprocessState *denoiser = speex_preprocess_state_init(FRAME, RATE);
  SpeexResamplerState *resampler = speex_resampler_init(1, RATE, OUT_RATE, QUALITY, NULL);
  speex_echo_ctl(echo, SPEEX_ECHO_SET_SAMPLING_RATE, &rate);
  speex_preprocess_ctl(denoiser, SPEEX_PREPROCESS_SET_ECHO_STATE, echo);

  int64_t energy = 0;
  for (int frame = 0; frame < frames; frame++) {
    spx_int16_t clean[FRAME], out[3 * FRAME];
    spx_uint32_t taken = FRAME, made = 3 * FRAME;
    int at = frame % (LENGTH / FRAME) * FRAME;
    speex_echo_cancellation(echo, heard + at, played + at, clean);
    speex_preprocess_run(denoiser, clean);
    speex_resampler_process_int(resampler, 0, clean, &taken, out, &made);
    for (spx_uint32_t i = 0; i < made; i++)
      energy += out[i] * out[i];
    if ((frame + 1) % FRAMES_PER_SECOND == 0) {
      printf("%.6f\n", sqrt((double)energy / OUT_RATE));
      energy = 0;
    }
  }
}
