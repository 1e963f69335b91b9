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

#ifdef RUN
#include "run.h"
static union { float flat[2040]; complex pairs[1020]; } z, w;
int main(void) {
  FILL(w.flat);
  SIZES(FILL(z.flat); untangle(z.pairs, w.pairs, n); SHOW(z.flat));
  SIZES(FILL(z.flat); mirror_and_step(z.pairs, n); SHOW(z.flat); two_crossings(z.pairs, n); SHOW(z.flat));
}
#endif
