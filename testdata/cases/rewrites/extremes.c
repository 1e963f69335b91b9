//@ flags: -O2 -march=x86-64-v3
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>

#define MAGNITUDE(x) ((x) < 0 ? -(x) : (x))

int cheapest(const int *cost, int n) {
  int at = 0;
  for (int i = 1; i < n; i++) //@ offers:candidate same
    if (cost[i] < cost[at])
      at = i;
  return at;
}

// Of equal values, the last wins.
int latest_peak(const int *wave, int n, int *height) {
  int i, peak = 5, where = -7;
  for (i = 0; i < n; ++i) { //@ offers:candidate same
    int size = MAGNITUDE(wave[i]);
    if (peak <= size) { // a new peak
      where = i + 100;
      peak = size; /* so far */
    }
  }
  *height = peak + i;
  return where;
}

int nearest_from_end(const short *x, int n, int goal) {
  int gap = INT_MAX, at = -1, total = 0;
  for (int i = n - 1; i >= 0; i--) { //@ offers:candidate same
    total += x[i];
    if (abs(x[i] - goal) < gap)
      gap = abs(x[i] - goal), at = i;
  }
  return at * 1000 + gap + total;
}

int brightest(const unsigned char *image, int width, int height) {
  int best = -1, best_x = 0, best_y = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) //@ offers:candidate same
      if (image[y * width + x] > best) {
        best = image[y * width + x];
        best_x = x;
        best_y = y;
      }
  return best_y * 100 + best_x;
}

// A short cannot hold every product, so the value is no plain maximum.
int wraps(const short *x, int n) {
  short best = 0;
  int at = -1;
  for (int i = 0; i < n; i++) //@ never:candidate same
    if (x[i] * 3000 > best) {
      best = x[i] * 3000;
      at = i;
    }
  return at;
}

// Every record counts, not only the last.
int records(const int *x, int n) {
  int best = INT_MIN, second = INT_MIN, count = 0;
  for (int i = 0; i < n; i++) //@ never:candidate same
    if (x[i] > best) {
      second = best;
      best = x[i];
      count++;
    }
  return count * 100 + second % 100;
}

int strongest(const float *bin, int n, float *power) {
  float most = 0;
  int at = -1;
  for (int k = 0; k < n; k++) { //@ offers:found same
    const float size = fabsf(bin[k]);
    if (size > most) {
      most = size;
      at = k;
    }
  }
  *power = most;
  return at;
}

size_t lowest(const double *x, size_t n) {
  size_t at = 0;
  for (size_t k = 1; k < n; k++) //@ offers:found same
    if (x[k] < x[at]) at = k;
  return at;
}

const float *highest(const float *p, const float *end) {
  const float *best = p;
  for (; p != end; ++p) //@ offers:found same
    if (*p > *best)
      best = p;
  return best;
}

int in_band(const float *x, int low, int high) {
  int k, at = -1;
  float best = 0;
  for (k = low; k <= high; k++) //@ offers:found same
    if (at < 0 || x[k] >= best) {
      best = x[k];
      at = k;
    }
  return at * 2000 + k;
}

int by_choices(const float *x, int n) {
  float best = -5;
  int at = -1;
  for (int k = 0; k < n; k++) { //@ offers:found same
    at = x[k] > best ? k : at;
    best = x[k] > best ? x[k] : best;
  }
  return at;
}

// What is read next depends on the best so far, so nothing can be read ahead.
int chases(const int *x, int n) {
  int best = 0;
  for (int i = 0; i < n; i++) //@ fix:none
    if (x[i - best] > best)
      best = i;
  return best;
}

int watched(volatile int *x, int n) {
  int at = 0;
  for (int i = 1; i < n; i++) //@ fix:none
    if (x[i] > x[at])
      at = i;
  return at;
}

int spread(const int *x, int n) {
  int lo = x[0], hi = x[0];
  for (int i = 1; i < n; i++) { //@ fix:vectorize never:start same
    if (x[i] < lo) // below all
      lo = x[i];
    else if (x[i] > hi) // above all
      hi = x[i];
  }
  return hi * 100 + lo;
}

// The first value reaches only `lo`, and so do all while they fall.
long spread_from_limits(const short *x, int n) {
  int lo = INT_MAX, hi = INT_MIN;
  for (int i = 0; i < n; i++) //@ offers:start same
    if (x[i] < lo) lo = x[i];
    else if (x[i] > hi) hi = x[i];
  return hi * 100L + lo;
}

void bounds(const float *x, int n, float *out) {
  float lo, hi;
  lo = hi = x[0];
  for (int i = 1; i < n; i++) { //@ offers:found same
    float v = x[i];
    if (v > hi) {
      hi = v;
    } else if (v < lo) {
      lo = v;
    }
  }
  out[0] = lo, out[1] = hi;
}

#ifdef RUN
#include "run.h"
static int ints[1000];
static short shorts[1000];
static signed char bytes[4000];
static float floats[1000];
static double doubles[1000];
static void scatter(void) {
  FILL(ints); FILL(shorts); FILL(bytes); FILL(floats); FILL(doubles);
  // Extremes that come late and twice, so that ties show.
  for (int i = 0; i < 6; i++) {
    int at = (run_seed >> 8) % 900, size = (i & 1 ? -30 : 30) * (1 + i / 2);
    run_seed = run_seed * 1664525 + 1013904223;
    ints[at] = ints[at + 70] = shorts[at] = shorts[at + 70] = floats[at] = floats[at + 70] = doubles[at] = doubles[at + 70] = size;
  }
}
int main(void) {
  int number;
  float pair[2];
  for (int round = 0; round < 4; round++) SIZES({
    scatter();
    printf("%d %d ", cheapest(n ? ints : NULL, n), latest_peak(ints, n, &number));
    printf("%d %d %d ", number, nearest_from_end(shorts, n, 3), brightest((void *)bytes, n, 4));
    printf("%d %d %d %ld ", wraps(shorts, n), records(ints, n), spread(ints, n), spread_from_limits(shorts, n));
    bounds(floats, n, pair);
    printf("%g %g ", pair[0], pair[1]);
    if (round & 1) floats[0] = doubles[0] = NAN;
    floats[40] = floats[500] = doubles[40] = NAN;
    if (round == 2)
      for (int i = 0; i < 1000; i++) floats[i] = doubles[i] = i % 3 ? 0.0 : -0.0;
    printf("%d %d %zu ", by_choices(floats, n), strongest(floats, n, pair), lowest(doubles, n));
    printf("%g %td %d\n", pair[0], highest(floats, floats + n) - floats, in_band(floats, 2, n - 1));
  });
}
#endif
