// Each loop has a fix that changes its code and not its speed: restrict saves one overlap check in thousands of divisions.
#include <stdio.h>

enum { SIZE = 2048 };

static _Alignas(64) double a[SIZE], b[SIZE];

__attribute__((noinline)) void invert(double *out, const double *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = 3 / (in[i] + 1);
}

__attribute__((noinline)) void soften(double *out, const double *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] / (in[i] + 2);
}

int main(void) {
  for (int round = 0; round < 30000; round++) {
    invert(a, b, SIZE);
    soften(b, a, SIZE);
  }
  printf("%a\n", b[7]);
}
