//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
#include <immintrin.h>
typedef float four __attribute__((vector_size(16)));
void emit(int);

void types(four *a, four k, int n) {
  for (int i = 0; i < n; i++) //@ +simd:by=source,bits=128,partial=false hides:not_vectorized
    a[i] *= k;
}

static inline __m256 twice(__m256 x) { return _mm256_add_ps(x, x); }
void helper(float *a, int n) {
  for (int i = 0; i + 8 <= n; i += 8) //@ +simd:by=source,bits=256 hides:not_vectorized
    _mm256_storeu_ps(a + i, twice(_mm256_loadu_ps(a + i)));
}

void unrolled(float *restrict a, const float *restrict b) {
  for (int i = 0; i < 8; i++) //@ +unroll:full=true +simd:by=slp,bits=256,partial=false
    a[i] += b[i];
}

void beside_a_call(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) { //@ +simd:partial=true -vectorize:call
    a[4 * i] += b[0], a[4 * i + 1] += b[1], a[4 * i + 2] += b[2], a[4 * i + 3] += b[3];
    emit(i);
  }
}

void outer(int *restrict a, const int *restrict b, int n) {
  for (int r = 0; r < n; r++)    //@ !simd -vectorize:outer-loop
    for (int c = 0; c < 128; c++) //@ +vectorize
      a[128 * r + c] = a[128 * r + c] * b[c] + (b[c] >> 3) + (b[c] ^ c);
}

static inline int to_int(float x) { return _mm_cvt_ss2si(_mm_set_ss(x)); }
void scalar_intrinsic(short *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ !simd -vectorize:call says:_mm_cvt_ss2si
    out[i] = (short)to_int(in[i]);
}
