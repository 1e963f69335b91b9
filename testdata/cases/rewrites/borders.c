//@ flags: -O2 -march=x86-64-v3
#include <stddef.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define RADIUS 2
#define HALF 1 << 4

static inline int clamped(int x, int low, int high) {
  if (x < low)
    return low;
  return x > high ? high : x;
}

void by_macros(short *restrict out, const short *restrict in, int width) {
  for (int x = 0; x < width; x++) //@ fix:vectorize same
    out[x] = in[MAX(x - 1, 0)] + in[MIN(x + 1, width - 1)]; // Both neighbours.
}

void by_function(float *restrict out, const float *restrict in, int n, int radius) {
  for (int i = 0; i < n; ++i) //@ fix:vectorize same bit-exact
    out[i] = in[clamped(i + radius, 0, n - 1)] - in[clamped(i - radius, 0, n - 1)];
}

int by_statements(int *restrict out, const int *restrict in, int n)
{
  int i, j;
  for (i = 0; i < n; i++) //@ fix:vectorize same
  {
    /* Past the end, start again. */
    j = i + 3;
    if (j >= n)
      j = j - n + 1;
    out[i] = in[j] * 3 + in[i];
  }
  return i;
}

void unsigned_sizes(float *restrict out, const float *restrict in, size_t n) {
  for (size_t i = 0; i < n; i++) { //@ fix:vectorize same bit-exact
    size_t before = i < 2 ? 0 : i - 2;
    size_t after = i + 2 < n ? i + 2 : n - 1;
    out[i] = (in[after] - in[before]) * 0.3f;
  }
}

void taps(int *restrict out, const int *restrict in, int n) {
  for (int x = 0; x < n; x++) { //@ fix:vectorize same
    int sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++)
      sum += in[CLAMP(x + k, 0, n - 1)];
    out[x] = sum;
  }
}

void periodic(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same bit-exact
    out[i] = in[(i + 1) % n] - in[(i + n - 1) % n];
}

// Only the first part has a recurrence.
void attack(int *restrict level, const int *restrict in, int n, int length) {
  for (int i = 1; i < n; i++) { //@ same
    if (i <= length)
      level[i] = level[i - 1] / 2 + in[i];
    else
      level[i] = in[i] / 2;
  }
}

// Dropping the choice would fuse the product with the sum.
void fused(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ same bit-exact
    out[i] = (i > 0 ? in[i - 1] * 0.3f : 0) + in[i < n - 1 ? i + 1 : i];
}

// The macro is no operand, so the test is `(i + 1 << 4) < n`.
void loose(int *restrict out, const int *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ never:end
    out[i] = in[i + HALF < n ? i : 0];
}

void moving_limit(int *restrict out, const int *restrict in, int n, int last) {
  for (int i = 0; i < n; i++) { //@ never:end
    out[i] = in[i < last ? i : 0];
    last = in[i] + 20;
  }
}

void leaves(int *restrict out, const int *restrict in, int n) {
  for (int i = 0; i < n; i++) { //@ same
    if (in[i > 0 ? i - 1 : 0] == 17)
      break;
    out[i] = i;
  }
}

#ifdef RUN
#include "run.h"
static float a[1000], b[1000];
static int c[1000], d[1000];
static short e[1000], f[1000];
int main(void) {
  FILL(b); FILL(d); FILL(f);
  SIZES(by_macros(e, f, n); SHOW(e));
  for (int radius = -3; radius < 50; radius += 4)
    SIZES(by_function(a, b, n, radius); SHOW(a); attack(c, d, n, radius); SHOW(c));
  SIZES(attack(c, d, n, 2147483647); SHOW(c));
  SIZES(printf("%d\n", by_statements(c, d, n - 1)); SHOW(c));
  SIZES(unsigned_sizes(a, b, n); SHOW(a); periodic(a, b, n); SHOW(a); fused(a, b, n); SHOW(a));
  SIZES(taps(c, d, n); SHOW(c); FILL(c); leaves(c, d, n); SHOW(c));
}
#endif
