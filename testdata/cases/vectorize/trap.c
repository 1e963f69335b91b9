//@ flags: -O2 -fsanitize=bounds,null -fsanitize-trap=all
//@ clang: 15 19 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:instrumentation says:-fsanitize
    y[i] += x[i];
}
