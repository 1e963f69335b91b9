// Kernels for Hexagon, marked as in kernels.c. hexagon_driver.c runs them.

void ramp(int *restrict a, int n) {
  for (int i = 0; i < n; i++) // want: unroll(disable)
    a[i] += i;
}

void reloaded(int *a, const int *n) {
  for (int i = 0; i < *n; i++) // want: `*n` into a local
    a[i] ^= 5;
}

// With HVX this would be slower, and so bar the flags that `add` wants.
void wide(int *restrict a, long long n) {
#pragma clang loop vectorize(disable) interleave(disable)
  for (long long i = 0; i < n; i++) // want: `i` an `int`
    a[i] = (a[i] * (i + 99999999)) >> 20;
}

void add(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++) // want: -mhvx -fvectorize
    a[i] += b[i];
}
