//@ flags: -O2 -fno-vectorize
//@ clang: 15 19 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:-fno-vectorize
    y[i] += x[i];
}
