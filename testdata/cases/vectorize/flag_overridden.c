//@ flags: -fno-vectorize -O2
//@ clang: 15 19
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize
    y[i] += x[i];
}
