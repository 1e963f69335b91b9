//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
#include <stddef.h>

void saxpy(float *y, const float *x, float a, int n) {
#pragma clang loop vectorize_width(8) interleave_count(2)
  for (int i = 0; i < n; i++) //@ +vectorize:width=8,interleave=2 trip=max(n,0)
    y[i] += a * x[i];
}

float dot(const float *a, const float *b, size_t n) {
  float sum = 0;
  for (size_t i = 0; i < n; i++) //@ -vectorize:fp-reorder +unroll:factor=8 trip=n
    sum += a[i] * b[i];
  return sum;
}

void feedback(int *a, int n) {
  for (int i = 1; i < n; i++) //@ -vectorize:dependence trip=max(n-1,0)
    a[i] += a[i - 1] * 3;
}

void four(int *a) {
  for (int i = 0; i < 4; i++) //@ +unroll:full=true trip=4
    a[i] *= i + 2;
}

void log_one(int);
void log_all(const int *a, int n) {
  for (int i = 0; i < n; i += 2) //@ -vectorize:call trip=(max(n,0)+1)/2
    log_one(a[i]);
}
