//@ flags: -O2 -ftrapv
//@ clang: 15 19 22
void add(int *y, const int *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:instrumentation says:-ftrapv
    y[i] += x[i];
}
