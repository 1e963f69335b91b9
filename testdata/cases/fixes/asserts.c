//@ flags: -O2 -march=x86-64-v3
#include <assert.h>

void restore_sign(short *restrict out, const short *restrict in, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize offers:-DNDEBUG
    assert(in[i] >= 0 && in[i] <= 7);
    out[i] = (in[i] << 1) - 7;
  }
}

// Without the assertion, the recurrence is still there.
void smooth(int *restrict x, int n) {
  for (int i = 1; i < n; i++) { //@ never:-DNDEBUG
    assert(x[i] >= 0);
    x[i] = (x[i] + x[i - 1]) / 2;
  }
}
