//@ flags: -Os
//@ clang: 15 19 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:-Os
    y[i] += x[i];
}
