//@ flags: -O2 -march=x86-64-v3
// The split lies at `size - shift`, which no int holds if the size is INT_MAX and the shift is negative.
void shifted(int *restrict out, const int *restrict in, int n, int shift, int size, int valid) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize same bit-exact
    int near = i + shift < size ? i + shift : size - 1;
    int far = i + shift < valid ? i + shift : valid - 1;
    out[i] = in[near] + 2 * in[far];
  }
}

#ifdef RUN
#include "run.h"
#include <limits.h>
static int a[1000], b[1100];
int main(void) {
  FILL(b);
  SIZES(shifted(a, b + 8, n, 3, 40, 900); SHOW(a));
  SIZES(shifted(a, b + 8, n, -8, 900, INT_MAX); SHOW(a));
}
#endif
