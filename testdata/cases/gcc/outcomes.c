//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3
#define EACH(i, n) for (int i = 0; i < (n); i++)

void add(float *a, const float *b, int n) {
  EACH(i, n) //@ +vectorize:width=8,overlapChecks=true,epilogueWidth=4
    a[i] += b[i];
}

// GCC keeps one of two identical functions.
void add_again(float *x, const float *y, int m) {
  for (int i = 0; i < m; i++) //@ +vectorize:width=8
    x[i] += y[i];
}

void widen(int *restrict out, const short *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:width=16
    out[i] = in[i];
}

void short_block(float *restrict a, const float *restrict b) {
  for (int i = 0; i < 32; i++) //@ +vectorize:folded=true
    a[i] += b[i];
}

void strided(float *restrict a, const float *restrict b, int n, int s) {
  for (int i = 0; i < n; i++) //@ +vectorize
    a[i * s] += b[i];
}

void copy(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ +idiom:call=memcpy
    a[i] = b[i];
}

void partly(int *restrict a, int *restrict b, int n) {
  for (int i = 0; i < n; i++) { //@ +idiom:call=memset +vectorize
    a[i] = 0;
    b[i] += i;
  }
}

void split(int *restrict a, int *restrict b, int *restrict c, int n) {
  for (int i = 1; i < n; i++) { //@ +distribute +vectorize -vectorize:dependence
    a[i] = a[i - 1] + 1;
    b[i] = c[i] * 3;
  }
}

double left[100][100], right[100][100];
void columns_first(void) {
  for (int i = 0; i < 100; i++) //@ +interchange
    for (int j = 0; j < 100; j++) //@ +interchange +vectorize:width=4
      left[j][i] += right[j][i];
}

void triples(int *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize
    for (int j = 0; j < 3; j++) //@ +unroll:full=true,factor=3 !simd
      a[i * 3 + j] += j;
}

int quantize(int);
void either(int *restrict a, int n, int fast) {
  for (int i = 0; i < n; i++) //@ +unswitch +vectorize -vectorize:call
    a[i] = fast ? a[i] + 2 : quantize(i);
}

int thrice(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) //@ +delete
    sum += 3;
  return sum;
}

static void unused(int *v, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:not-compiled
    v[i] += 2;
}

// clang does not see this loop.
#ifndef __clang__
void square(int *a, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize trip=?
    a[i] *= a[i];
}
#endif
