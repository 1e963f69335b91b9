//@ flags: -O2 -fopenmp
//@ clang: 19 22
// Only the counters are computed in vectors.
void triangle(float *restrict a, float *restrict b) {
#pragma omp simd collapse(2)
  for (int i = 0; i < 8; i++) //@ warn:scalarized
    for (int j = 0; j < i; j++)
      a[i * 8 + j] += b[j];
}
