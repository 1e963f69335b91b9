//@ flags: -O2 -march=x86-64-v3
//@ clang: 19 22
float conditional_sum(const float *a, int n) {
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ -vectorize:fp-reorder says:-ffast-math
    if (a[i] > 1)
      sum += a[i];
  return sum;
}
