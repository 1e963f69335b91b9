//@ flags: -O2
//@ clang: 15 19 22
__attribute__((optnone, noinline)) void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:optnone
    y[i] += x[i];
}
