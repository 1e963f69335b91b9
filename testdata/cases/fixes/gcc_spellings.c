//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3
float dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:reduction(+:sum) offers:-fassociative-math never:clang never:fast-math same
    sum += a[i] * b[i];
  return sum;
}

void choose(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:-fno-trapping-math bit-exact
    a[i] = b[i] > 1 ? b[i] * 3 : b[i] + 2;
}

void lift(unsigned char *restrict image, unsigned pitch, int y, int width) {
  for (int x = 0; x < width; x++) //@ never:clang same
    image[y * pitch + x] += 3;
}

void hinted(int *v, int n) {
#pragma clang loop unroll_count(4)
  for (int i = 1; i < n; i++) //@ fix:unroll offers:GCC same
    v[i] += v[i - 1];
#pragma clang loop interleave_count(2)
  for (int i = 0; i < n; i++) //@ hint:interleave_count=ignored fix:none
    v[i] *= 3;
}

#ifdef RUN
#include "run.h"
static float x[1000], y[1000];
static int k[1000];
static unsigned char image[2000];
int main(void) {
  SIZES(FILL(x); FILL(y); FILL(k); printf("%d\n", (int)dot(x, y, n / 8)); choose(x, y, n); SHOW(x);
        lift(image, 100, 3, n); SHOW(image); hinted(k, n); SHOW(k));
}
#endif
