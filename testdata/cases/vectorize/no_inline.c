//@ flags: -O2 -fno-inline
//@ clang: 15 19 22
int twice(int x) { return 2 * x; }
void all(int *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:-fno-inline
    a[i] = twice(a[i]);
}
