//@ gcc: 12
//@ flags: -O2 -march=x86-64-v3
void gain(float *restrict v, float by, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:-ftree-vectorize offers:simd never:clang bit-exact
    v[i] *= by;
}

int total(const int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:reduction(+:sum) same
    sum += a[i];
  return sum;
}

// `omp simd` would leave the counter and `last` without their values.
int counted(int *v, int n) {
  int i;
  for (i = 0; i < n; i++) //@ fix:vectorize never:simd same
    v[i] += 3;
  return i;
}
int latest(int *v, int n) {
  int last = 7;
  for (int i = 0; i < n; i++) { //@ never:simd same
    last = v[i];
    v[i] = last * 3;
  }
  return last;
}

// Its caller lets the arrays overlap, so only GCC's own check is safe.
__attribute__((noipa)) void add(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize never:simd never:ivdep never:restrict same
    out[i] += in[i];
}

void far(int *v, int n) {
  for (int i = 0; i < n; i++) //@ never:simd never:ivdep same
    v[i + 8] = v[i] + 1;
}

#ifdef RUN
#include "run.h"
static float x[1000];
static int k[1010];
int main(void) {
  SIZES(FILL(x); FILL(k); gain(x, 3, n); SHOW(x); printf("%d %d", total(k, n), counted(k, n)); printf(" %d\n", latest(k, n));
        add(k + 1, k, n); far(k, n); SHOW(k));
}
#endif
