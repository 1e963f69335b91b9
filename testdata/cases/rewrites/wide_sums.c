//@ flags: -O2 --target=hexagon -mv68 -mhvx -fvectorize
long long dot(const short *a, const short *b, int n) {
  long long sum = 0;
  for (int i = 0; i < n; i++) //@ offers:0xffff same
    sum += a[i] * b[i];
  return sum;
}

unsigned long long energy(const unsigned short *a, unsigned n) {
  unsigned long long sum = 0;
  for (unsigned i = 0; i < n; i++) { //@ offers:0xffff same
    sum = sum + (unsigned long long)a[i] * a[i];
  }
  return sum;
}

long long total(const int *a, int n) {
  long long sum = 0;
  for (int i = 0; i < n; i++) //@ offers:0xffff same
    sum += a[i];
  return sum;
}

// The product needs all 64 bits.
long long wide_dot(const int *a, const int *b, int n) {
  long long sum = 0;
  for (int i = 0; i < n; i++) //@ never:0xffff
    sum += (long long)a[i] * b[i];
  return sum;
}

#ifdef RUN
#include "run.h"
static short a[100000];
static int b[100000];
int main(void) {
  FILL(a); FILL(b);
  SIZES(printf("%lld %llu %lld\n", dot(a, a + 1, n), energy((void *)a, n), total(b, n)));
  const int extremes[] = {-2147483647 - 1, 2147483647, -1, 32768};
  for (int e = 0; e < 4; e++) {
    for (int i = 0; i < 100000; i++) a[i] = b[i] = extremes[e];
    printf("%lld %llu %lld\n", dot(a, a, 100000), energy((void *)a, 100000), total(b, 100000));
  }
}
#endif
