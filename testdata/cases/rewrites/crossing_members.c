//@ flags: -O2 -march=x86-64-v3
typedef struct { float re, im; } complex;

// The last step of a real FFT.
void untangle(complex *restrict z, const complex *restrict twiddles, int n) {
  for (int k = 1; k <= n / 2; k++) { //@ fix:vectorize same bit-exact
    float sum = z[k].re + z[n - k].re, difference = z[k].im - z[n - k].im;
    z[k].re = sum * twiddles[k].re;
    z[k].im = difference * twiddles[k].im;
    z[n - k].re = sum - difference;
    z[n - k].im = sum + difference;
  }
}

// One member also has a recurrence.
void mirror_and_step(complex *restrict z, int n) {
  for (int k = 1; k < n; k++) { //@ same never:assume_safety
    z[k].re = z[n - k].re / 2;
    z[k].im = (z[k - 1].im + z[k].re) / 2;
  }
}

// The members cross at different places.
void two_crossings(complex *restrict z, int n) {
  for (int k = 0; k < n; k++) { //@ same never:assume_safety
    z[k].re = z[n - k].re / 3;
    z[k].im = z[n + 9 - k].im / 3;
  }
}

// In the middle iteration, z[k] is z[n - k].
void reads_own_store(complex *restrict z, const complex *restrict w, int n) {
  for (int k = 0; k <= n; k++) { //@ fix:vectorize same
    float im = z[n - k].im;
    z[k].re = w[k].re + im;
    z[k].im = z[n - k].re + 7;
  }
}

void stores_twice(complex *restrict z, const complex *restrict w, int n) {
  for (int k = 0; k <= n / 2; k++) { //@ same
    z[k].re = w[k].re;
    z[n - k].re = w[k].re + 1;
    z[n - k].im = w[k].im + 2;
    z[k].im = w[k].im;
  }
}

// The load of z[k].re would join that of z[k].im, above the store.
void reads_back(complex *restrict z, int n) {
  for (int k = 0; k < n / 2; k++) { //@ same never:assume_safety
    float im = z[k].im;
    z[k].re = im + 1;
    z[n - 1 - k].re = im;
    z[n - 1 - k].im = z[k].re * 3;
  }
}

void hint_on_rows(complex *z, float *out, int rows, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int y = 0; y < rows; y++) //@ same never:assume_safety
    for (int k = 0; k < n; k++) {
      float im = z[k].im;
      z[k].re = im + 1;
      out[k] = im;
      z[k].im = z[k].re * 3;
    }
}

#ifdef RUN
#include "run.h"
static union { float flat[2040]; complex pairs[1020]; } z, w;
int main(void) {
  FILL(w.flat);
  SIZES(FILL(z.flat); untangle(z.pairs, w.pairs, n); SHOW(z.flat));
  SIZES(FILL(z.flat); mirror_and_step(z.pairs, n); SHOW(z.flat); two_crossings(z.pairs, n); SHOW(z.flat));
  SIZES(FILL(z.flat); reads_own_store(z.pairs, w.pairs, n); SHOW(z.flat); stores_twice(z.pairs, w.pairs, n); SHOW(z.flat));
  SIZES(FILL(z.flat); reads_back(z.pairs, n); SHOW(z.flat); hint_on_rows(z.pairs, w.flat, 2, n); SHOW(z.flat));
}
#endif
