//@ flags: -O2 -march=x86-64-v3
//@ not-on-23: it comes without llvm-mca, and the simpler estimate sees too little gain in `compress`.
#include <math.h>
#include <stddef.h>

// The generator stays scalar, and the arithmetic on its numbers does not.
unsigned dither(float *restrict out, const float *restrict in, size_t n, unsigned seed) {
  for (size_t i = 0; i < n; i++) { //@ offers:seed_block bit-exact
    seed = seed * 1664525u + 1013904223u;
    const float noise = (int)(seed >> 20) / 4096.0f; // From 0 to 1.
    out[i] = in[i] / (2 + noise) + noise * noise / 3;
  }
  return seed;
}

// The phase is read before it moves on.
float oscillate(float *restrict out, const float *restrict gain, int n, float phase, float step) {
  for (int i = 0; i < n; i++) { //@ offers:phase_block bit-exact
    float square = phase * phase;
    out[i] = gain[i] * phase * (27 + square) / (27 + 9 * square) / (1 + square) / (2 + square);
    phase += step;
  }
  return phase;
}

// The work comes first, and the recurrence takes its result.
void envelope(float *restrict level, const float *restrict left, const float *restrict right, int n) {
  float state = 0, power;
  for (int i = 0; i <= n - 1; i++) { //@ offers:power_block bit-exact
    power = left[i] / (1 + left[i] * left[i]) + right[i] / (1 + right[i] * right[i]) / 3;
    state += power;
    level[i] = state;
  }
}

void running(float *restrict total, float *restrict ratio, const float *restrict x, const float *restrict y, int n) {
  for (int i = 1; i < n; i++) { //@ fix:vectorize bit-exact
    const float sample = x[i];
    ratio[i] = sample / (41 + y[i]) / (42 + sample);
    total[i] = total[i - 1] + sample;
  }
}

// The first statement needs what the second made an iteration ago.
void backward(float *restrict a, float *restrict b, const float *restrict c, const float *restrict d, int n) {
  for (int i = 1; i < n - 1; i++) { //@ fix:vectorize bit-exact
    a[i] = b[i - 1] + c[i] * d[i];
    b[i] = b[i + 1] - d[i] * d[i];
  }
}

// Only the order of the statements is in the way.
void anti(float *restrict a, float *restrict b, const float *restrict c, int n) {
  int i = 0;
  while (i < n) { //@ fix:vectorize bit-exact
    a[i] *= c[i];
    b[i] += a[i + 1] * c[i]; // Not yet scaled.
    i++;
  }
}

// The last store to an element must stay the last.
void overwritten(float *restrict a, float *restrict b, const float *restrict c, int n) {
  for (int i = 0; i < n - 1; i++) { //@ same
    a[i] = b[i] + c[i] * 2;
    b[i] = c[i] + b[i];
    a[i + 1] = b[i] + a[i + 1] * 3;
  }
}

// A scalar hands a product to the next iteration.
float late(float *a, const float *b, float *c, int n) {
  float t = 0;
  for (int i = 0; i < n; i++) { //@ fix:vectorize bit-exact
    a[i] = t + 1;
    t = b[i] * c[i];
    c[i] = t;
  }
  return t;
}

// The call cannot see what `restrict` guards.
void report(int index);
void compress(double *restrict out, const double *restrict in, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize bit-exact
    out[i] = in[i] / (21 + in[i]) / (22 + in[i]) / (23 + in[i]) / (24 + in[i]) / (25 + in[i]);
    if (in[i] > 19)
      report(i);
  }
}

#ifdef RUN
#include "run.h"
static double wide[1000], wider[1000];
void report(int index) { printf("%d\n", index); }
static float a[1002], b[1002], c[1002], d[1002];
#define EACH(...) SIZES(FILL(a); FILL(b); FILL(c); FILL(d); __VA_ARGS__; SHOW(a); SHOW(b); SHOW(c))
int main(void) {
  EACH(printf("%u\n", dither(a, b, n, 7)));
  EACH(printf("%a\n", oscillate(a, b, n, 0.25f, 0.37f)));
  SIZES(FILL(wide); compress(wider, wide, n); SHOW(wider));
  EACH(envelope(a, b, c, n));
  EACH(running(a, b, c, d, n));
  EACH(backward(a, b, c, d, n));
  EACH(anti(a, b, c, n));
  EACH(overwritten(a, b, c, n));
  EACH(printf("%a\n", late(a, b, c, n)));
}
#endif
