#ifndef DSP_H
#define DSP_H

#include <stdint.h>

// Samples and gains are Q15: 32767 stands for almost 1.
typedef int16_t q15;

enum { FIR_TAPS = 48 };

// fir.c
void fir(q15 *restrict out, const q15 *restrict in, int n, const q15 *restrict coefficients, int taps);
void fir_fixed(q15 *restrict out, const q15 *restrict in, int n, const q15 *restrict coefficients);

// mixer.c
struct bus {
  int32_t *sum;
  int frames;
};
void mix(int32_t *restrict sum, const q15 *restrict in, int frames, q15 gain);
void mix_into_bus(struct bus *bus, const q15 *in, q15 gain);
void average(int32_t *sum, int frames, int sources);
void saturate(q15 *restrict out, const int32_t *restrict sum, int frames, void (*on_clip)(int frame));

// dot.c
int32_t dot_q15(const q15 *a, const q15 *b, int n);
float dot_float(const float *a, const float *b, int n);
float dot_float_reordered(const float *a, const float *b, int n);

// feedback.c
void lowpass(float *samples, int n, float pole);
void echo(q15 *samples, int n, q15 decay);

#endif
