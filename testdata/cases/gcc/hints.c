//@ gcc: 16
//@ flags: -O2 -march=x86-64-v3 -fopenmp-simd
void shift(int *a, int k, int n) {
#pragma GCC ivdep
  for (int i = 0; i < n; i++) //@ +vectorize:overlapChecks=false hint:ivdep=honored
    a[i] = a[i + k] * 2;
}

void shift_unhinted(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:-O2 says:-O3 hint:none
    a[i] = b[i] * 2;
}

void off(int *a, int n) {
#pragma GCC novector
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:novector hint:novector=honored
    a[i] *= 7;
}

void narrow(int *a, int n) {
#pragma omp simd simdlen(4)
  for (int i = 0; i < n; i++) //@ +vectorize:width=4 hint:simd=honored hint:simdlen=honored
    a[i] *= 9;
}

float sum(const float *a, int n) {
  float s = 0;
#pragma omp simd reduction(+ : s)
  for (int i = 0; i < n; i++) //@ +vectorize:width=8 warn:none
    s += a[i];
  return s;
}

int quantize(int);
void in_vain(int *a, int n) {
#pragma GCC ivdep
  for (int i = 0; i < n; i++) //@ hint:ivdep=ignored
    a[i] = quantize(a[i]);
#pragma unroll 4
  for (int i = 0; i < n; i++) //@ !unroll hint:unroll=ignored
    a[i] = quantize(i);
}

void portable(int *a, const int *b, int n) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (int i = 0; i < n; i++) //@ +vectorize hint:ivdep=honored hides:ignored
    a[i] += b[i];
}

__attribute__((optimize("O3"))) void raised(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:overlapChecks=true hint:optimize=honored
    a[i] -= b[i];
}

#pragma GCC push_options
#pragma GCC optimize("no-tree-vectorize")
void lowered(int *a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:no-tree-vectorize hint:optimize=honored
    a[i] *= 17;
}
#pragma GCC pop_options

void restored(int *a, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize hint:none
    a[i] *= 19;
}
