//@ flags: -O2 --target=hexagon
//@ clang: 15 19 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:-mhvx
    y[i] += x[i];
}
