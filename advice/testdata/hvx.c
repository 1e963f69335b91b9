// A kernel for Hexagon with HVX, marked as in kernels.c. hexagon_driver.c runs it.

void add(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++) // want: alignment of
    a[i] += b[i];
}
