//@ flags: -O2 -fopenmp
//@ clang: 19 22
void chunks(float *restrict v, int n) {
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < n; i++) //@ warn:dead-vector-loop
    v[i] += 1;
#pragma omp parallel for schedule(dynamic, 64)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    v[i] += 1;
#pragma omp parallel for schedule(guided)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    v[i] += 1;
}

void joined(float *restrict v, int rows, int n) {
#pragma omp parallel for collapse(2)
  for (int r = 0; r < rows; r++) //@ -vectorize:not-affine says:collapse
    for (int c = 0; c < n; c++)  //@ +collapse
      v[r * n + c] += 1;
}

__attribute__((nodebug)) void hidden(int *v, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:untraced
    v[i] *= 3;
}
