//@ gcc: 12
//@ flags: -O3 -ffast-math
#include <math.h>

// GCC joins the two calls, and then has no vector form of the pair.
void turn(float *restrict s, float *restrict c, const float *x, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:call says:sincosf lacks:-ffast-math
    s[i] = sinf(x[i]);
    c[i] = cosf(x[i]);
  }
}

void scale(float *restrict out, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:ldexpf lacks:-ffast-math
    out[i] = ldexpf(x[i], i);
}
