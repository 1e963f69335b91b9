//@ flags: -O2 -mavx2 -fopenmp-simd
//@ clang: 15 19 22
void consume(int);

float dot(const float *a, const float *b, int n) {
  float sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(4)
  for (int i = 0; i < n; i++) //@ loops=1 +vectorize:width=4 hint:simd=honored hint:simdlen=honored metadata:llvm.loop.parallel_accesses
    sum += a[i] * b[i];
  return sum;
}

void lag(int *v, int n, int by) {
#pragma omp simd safelen(4)
  for (int i = 0; i < n; i++) //@ +vectorize:width=4 hint:simd=honored hint:safelen=honored
    v[i + by] += v[i];
}

void only_long(int *v, int n) {
#pragma omp simd if (n > 9)
  for (int i = 0; i < n; i++) //@ +vectorize hint:simd=honored hides:ignored
    v[i] += i;
}

void calls(int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) //@ loops=1 -vectorize:call hint:simd=ignored
    consume(i);
}

void nest(int *restrict v, int n) {
  for (int r = 0; r < n; r++) { //@ hint:none
#pragma omp parallel for simd
    for (int c = 0; c < n; c++) //@ +vectorize hint:simd=honored
      v[r * n + c] += c;
  }
}

void plane(int *restrict v, int n) {
#pragma omp simd collapse(2)
  for (int r = 0; r < n; r++)    //@ +vectorize hint:simd=honored trip=64*n
    for (int c = 0; c < 64; c++) //@ loops=1 +collapse +vectorize !delete shows:collapse
      v[r * 64 + c] += c;
}
