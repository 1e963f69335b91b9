// What the kernels share with their timer. Each kernel is followed by a line CALL(name, statement), which says how to run it.
#ifndef KERNEL_H
#define KERNEL_H
#include <stddef.h>
#include <stdint.h>

// Every array holds random values, and is large enough for 4 × n elements, or a square of that side.
struct data {
  int n, side;
  const float *x, *y;     // From -1 to 1.
  const float *positive;  // From 0.5 to 1.5.
  const int32_t *ints;    // From 0 to a million.
  const int32_t *indexes; // From 0 to 255.
  const int16_t *pcm, *pcm2;
  const uint8_t *pixels, *pixels2;
  // A kernel may write what follows.
  float *out, *out2;
  int32_t *int_out;
  int16_t *pcm_out;
  uint8_t *pixel_out;
  double result;
};

#ifdef __cplusplus
#define EXPORTED extern "C"
#else
#define EXPORTED
#endif

// loopls sees no caller. The timer's caller does not inline, so that the code which is timed is the code which was judged.
#ifdef TIMED
#define CALL(name, ...) \
  EXPORTED void call_##name(struct data *d) { [[clang::noinline]] __VA_ARGS__; }
#else
#define CALL(name, ...)
#endif
#endif
