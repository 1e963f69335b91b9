//@ flags: -O2 -march=x86-64-v3
#include <math.h>
#include <stddef.h>

// The sum is wider than the output, so a local array holds it.
void fir_wide(float *restrict y, const float *restrict x, const float *restrict h, size_t frames, size_t order) {
  for (size_t t = 0; t < frames; ++t) {
    const float *window = x + t;
    double acc = 0.0; // No error builds up.
    for (size_t j = 0; j != order; ++j) { //@ offers:acc[BLOCK] bit-exact
      acc += (double)window[j] * h[j];
    }
    y[t] = (float)acc;
  }
}

// The output is read too.
void gemm(int m, int n, int depth, float alpha, const float *restrict a, const float *restrict b, float *restrict c) {
  for (int row = 0; row < m; row++)
    for (int col = 0; col < n; col++) {
      float dot = 0;
      for (int p = 0; p < depth; p++) //@ offers:dot[col bit-exact
        dot += a[row * depth + p] * b[p * n + col];
      c[row * n + col] = alpha * dot + 0.5f * c[row * n + col];
    }
}

void column_means(double *restrict mean, const double *restrict table, size_t rows, size_t columns) {
  for (size_t c = 0; c < columns; c++) {
    mean[c] = 0;
    for (size_t r = 0; r < rows; r++) //@ fix:vectorize bit-exact
      mean[c] += table[r * columns + c];
    mean[c] /= 8;
  }
}

// Without `restrict` it takes a promise.
void autocorrelate(float *ac, const float *x, int lags, int n) {
  for (int lag = 0; lag <= lags; lag++) {
    float d = 0;
    for (int i = lag; i < n; i++) //@ offers:ac[lag] bit-exact
      d += x[i] * x[i - lag];
    ac[lag] = d;
  }
}

void correlate(float *restrict r, const float *restrict x, const float *restrict y, int lags, int n) {
  for (int lag = 0; lag < lags; lag++) {
    float s = 0;
    for (int i = 0; i < n - lag; i++) //@ offers:r[lag] bit-exact
      s += x[i] * y[i + lag];
    r[lag] = s / 4;
  }
}

void causal(float *restrict y, const float *restrict x, const float *restrict h, int n, int taps) {
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int k = 0; k < taps && k <= i; k++) //@ offers:y[i] bit-exact
      s += h[k] * x[i - k];
    y[i] = s;
  }
}

// Two sums feed one result, and a best match is kept in the order of the positions.
int best_match(const float *restrict x, const float *restrict pattern, int positions, int length) {
  int at = -1;
  float best = 0;
  for (int p = 0; p < positions; p++) {
    float xy = 0, xx = 1;
    for (int k = 0; k < length; k++) { //@ offers:xy[p bit-exact
      const float sample = x[p + k];
      xy += sample * pattern[k];
      xx += sample * sample;
    }
    if (xy / xx > best) {
      best = xy / xx;
      at = p;
    }
  }
  return at;
}

void convolve(float *restrict out, const float *restrict image, const float *restrict kernel, int side, int size) {
  for (int y = 0; y + size <= side; y++)
    for (int x = 0; x <= side - size; x++) {
      float sum = 0;
      for (int v = 0; v < size; v++) {
        const int row = (y + v) * side;
        for (int u = 0; u < size; u++) //@ offers:out[y bit-exact
          sum += image[row + x + u] * kernel[v * size + u];
      }
      out[y * side + x] = sum;
    }
}

// A recurrence down each column, with rows that may be longer than the image is wide.
struct plane { int width, height, stride; float *pixels; };
void smear(const struct plane *p, float keep) {
  for (int x = 0; x < p->width; x++) {
    float state = p->pixels[x];
    for (int y = 1; y < p->height; y++) { //@ offers:state[x bit-exact
      state = state * keep + p->pixels[y * p->stride + x];
      p->pixels[y * p->stride + x] = state;
    }
  }
}

void horner(float *restrict y, const float *restrict x, const float *restrict c, unsigned n, int degree) {
  for (unsigned i = 0; i < n; i++) {
    float value = c[degree];
    for (int k = degree - 1; k >= 0; k--) //@ fix:vectorize bit-exact
      value = value * x[i] + c[k];
    y[i] = value;
  }
}

#define BANDS 24
void band_peaks(short *restrict peak, const float (*restrict spectra)[BANDS], int frames) {
  for (int b = 0; b < BANDS; b++) {
    float most = 0;
    for (int f = 0; f < frames; f++) //@ offers:most[BANDS] bit-exact
      if (fabsf(spectra[f][b]) > most)
        most = fabsf(spectra[f][b]);
    peak[b] = most;
  }
}

// Without a column, the number of rows may be anything.
void integrate(float (*restrict m)[40], size_t columns, size_t rows) {
  for (size_t x = 0; x < columns; x++)
    for (size_t y = 0; y < rows - 1; y++) //@ offers:if bit-exact
      m[y + 1][x] += m[y][x];
}

// Nor need the first row make sense then.
void integrate_from(float (*restrict m)[40], int columns, int first, int rows) {
  for (int x = 0; x < columns; x++)
    for (int y = first; y < rows; y++) //@ offers:if
      m[y + 1][x] += m[y][x];
}

#ifdef RUN
#include "run.h"
static float a[2100], b[2100], c[2100];
static double wide[2100], means[1000];
static short peaks[BANDS];
int main(void) {
  FILL(a); FILL(b); FILL(wide);
  SIZES(fir_wide(c, a, b, n, n % 37); SHOW(c));
  SIZES(FILL(c); gemm(2, n, n % 3, 2, a, b, c); gemm(n % 20, n % 41, n % 13, 2, a, b, c); SHOW(c));
  SIZES(column_means(means, wide, 2, n); SHOW(means); column_means(means, wide, n, 2); SHOW(means));
  SIZES(autocorrelate(c, a, 40, n); SHOW(c); autocorrelate(c, a, n - 2, 33); SHOW(c));
  SIZES(correlate(c, a, b, 40, n); SHOW(c); correlate(c, a, b, n, 33); SHOW(c));
  SIZES(causal(c, a, b, n, 40); SHOW(c); causal(c, a, b, 33, n - 1); SHOW(c));
  SIZES(printf("%d\n", best_match(a, b, n - 1, n % 19)));
  SIZES(convolve(c, a, b, n % 45, n % 6); SHOW(c));
  SIZES(FILL(c); smear(&(struct plane){n, 2, 1001, c}, 0.5f); smear(&(struct plane){20, n % 9, 21, c}, 0.5f); SHOW(c));
  SIZES(FILL(c); integrate((float (*)[40])c, n % 40, n % 40); SHOW(c));
  SIZES(horner(c, a, b, n, n % 4); SHOW(c));
  SIZES(band_peaks(peaks, (const float (*)[BANDS])a, n % 80); SHOW(peaks));
}
#endif
