//@ flags: -O2 -march=x86-64-v3
// Loops at the edge of what a rewrite may do: a number wraps around, or a product is handed on.
#include <limits.h>
#include <stddef.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))

// The position runs freely, and passes UINT_MAX in the middle of the ring.
unsigned free_running(int *restrict out, const int *restrict ring, unsigned pos, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    out[i] += ring[pos++ % 100];
  return pos;
}

// The remainder is taken in a wider type than the position wraps in.
void wider_size(int *restrict out, const int *restrict ring, unsigned pos, size_t size, int n) {
  for (int i = 0; i < n; i++) { //@ same
    out[i] += ring[pos % size];
    pos++;
  }
}

// Written out beside the sum, the product would be fused with it.
void handed_on(float *restrict out, const float *restrict a, const float *restrict b, int n) {
  float x = 0, y = 1;
  for (int i = 0; i < n; i++) { //@ same bit-exact never:]_+_a[i_-_2]
    out[i] = a[i] + y;
    y = x;
    x = a[i] * b[i];
  }
}

// An offset of SIZE_MAX stands for -1.
void offset_by(double *restrict out, const double *restrict in, size_t offset, size_t n) {
  for (size_t i = 0; i < n; i++) //@ fix:vectorize same
    out[i] = in[MIN(i + offset, n - 1)] + in[i];
}

// INT_MIN stands for no gap.
void with_gap(int *restrict out, const int *restrict in, int gap, int offset, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    out[i] = in[i == gap ? 0 : i + 1] + in[i + offset < n ? i + offset : n - 1];
}

// Beyond the length, the difference wraps, and all taps count.
void short_input(float *restrict out, const float *restrict in, const float *restrict taps, unsigned length, unsigned n) {
  for (unsigned i = 0; i < n; i++) {
    float sum = 0;
    for (unsigned k = 0; k < 9 && k < length - i; k++) //@ same
      sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}

// UINT_MAX stands for no start.
int find_from(const int *keys, unsigned from) {
  for (unsigned i = from; i < 1000; i++) //@ fix:vectorize same
    if (keys[i] == 7)
      return i;
  return -1;
}

// For an empty image, the caller's `height - 1` is SIZE_MAX.
void add_down(float (*restrict image)[64], size_t width, size_t last_row) {
  for (size_t x = 0; x < width; x++)
    for (size_t y = 0; y < last_row; y++) //@ fix:vectorize same
      image[y + 1][x] += image[y][x];
}

#ifdef RUN
#include "run.h"
static int c[1000], d[1010];
static float a[1000], b[1010], e[1000];
static double f[1000], g[1000];
int main(void) {
  FILL(d); FILL(b); FILL(e); FILL(g);
  SIZES(printf("%u\n", free_running(c, d, -20, n)); SHOW(c); wider_size(c, d, -20, 100, n); SHOW(c));
  SIZES(handed_on(a, b, e, n); SHOW(a); short_input(a, b, e, 5, n); SHOW(a));
  SIZES(offset_by(f, g, -1, n); SHOW(f); with_gap(c, d + 1, INT_MIN, -1, n); SHOW(c));
  SIZES(printf("%d\n", find_from(d, n - 1)));
  add_down(NULL, 0, -1);
}
#endif
