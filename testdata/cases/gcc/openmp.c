//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3 -fopenmp
void add(float *restrict a, const float *restrict b, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ +vectorize@add !delete
    a[i] += b[i];
}

void scale(float a[64][64]) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < 64; i++) //@ !delete
    for (int j = 0; j < 64; j++) //@ +collapse
      a[i][j] *= 2;
}

// GCC joins the lanes in a loop of its own, which is not the user's.
float sum(const float *a, int n) {
  float s = 0;
#pragma omp simd reduction(+ : s)
  for (int i = 0; i < n; i++) //@ +vectorize:width=8 warn:none hides:copies !idiom
    s += a[i];
  return s;
}
