//@ gcc: 12 16
//@ flags: -O2 -fopenmp-simd
// GCC keeps these a nest. Its outer cycle is no second copy.
void add(float a[][64], float b[][64], int n) {
#pragma omp simd collapse(2)
  for (int i = 0; i < n; i++) //@ +vectorize hides:copies hint:simd=honored
    for (int j = 0; j < 64; j++) //@ +collapse
      a[i][j] += b[i][j];
}
