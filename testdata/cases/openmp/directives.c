//@ flags: -O2 -march=x86-64-v3 -fopenmp -fopenmp-version=51
//@ clang: 19 22
void use(int);

void dynamic(float *restrict v, int n) {
#pragma omp parallel for schedule(dynamic, 256)
  for (int i = 0; i < n; i++) //@ loops=1 +vectorize hides:copies
    v[i] *= 0.5f;
}

void chunks(float *restrict v, int n, int rounds) {
#pragma omp parallel
  for (int t = 0; t < rounds; t++) { //@ loops=1 -vectorize:outer-loop
#pragma omp for schedule(static, 512) nowait
    for (int i = 0; i < n; i++) //@ loops=1 +vectorize hides:copies
      v[i] += 1;
#pragma omp for schedule(static, 2)
    for (int i = 0; i < 64; i++) //@ loops=1 +idiom:call=memset !delete
      v[i] = 0;
#pragma omp for schedule(runtime) ordered
    for (int i = n; i > 0; i--) //@ loops=1 -vectorize:call says:use
      use(i);
  }
}

double total(const double *v, int n) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum) schedule(guided) if (n > 100)
  for (int i = 0; i < n; i++) //@ loops=1 -vectorize:fp-reorder !delete
    sum += v[i];
  return sum;
}

void plane(float *restrict v, int n, int m) {
#pragma omp parallel for collapse(2)
  for (int r = 0; r < n; r++)   //@ loops=1 !delete
    for (int c = 0; c < m; c++) //@ loops=1 +collapse !delete
      v[r * m + c] *= 0.5f;
}

void tasks(float *restrict v, int n) {
#pragma omp taskloop simd
  for (int i = 0; i < n; i++) //@ loops=1 +vectorize@tasks hint:simd=honored
    v[i] += 1;
}

void teams(float *restrict v, int n) {
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < n; i++) //@ loops=1 +vectorize@teams hint:simd=honored hides:copies
    v[i] += 1;
}

void sections(float *restrict v, int n) {
#pragma omp parallel sections
  {
#pragma omp section
    for (int i = 0; i < n; i++) //@ +vectorize@sections
      v[i] += 1;
#pragma omp section
    use(n);
  }
}

void tiles(float *restrict v, int n, int m) {
#pragma omp tile sizes(4, 32)
  for (int r = 0; r < n; r++)   //@ !delete
    for (int c = 0; c < m; c++) //@ !delete +vectorize
      v[r * m + c] += 1;
}

void counts(float *v, int first, int n, unsigned u) {
#pragma omp parallel for
  for (int i = first; i <= n; i += 3) //@ trip=max(n-first+3,0)/3
    v[i] = 1;
#pragma omp parallel for schedule(dynamic)
  for (unsigned i = 1; i < u; i++) //@ trip=max(u-1,0)
    v[i] += 1;
#pragma omp for
  for (int i = 99; i >= 5; i -= 7) //@ trip=14
    v[i] += 1;
#pragma omp simd
  for (int i = first; i < n; i++) //@ trip=max(n-first,0)
    v[i] += 1;
}

void histogram(float *sums, const float *v, int n) {
#pragma omp parallel for reduction(+ : sums[ : 8])
  for (int i = 0; i < n; i++) //@ loops=1 !delete trip=max(n,0)
    sums[i & 7] += v[i];
}
