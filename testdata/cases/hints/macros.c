//@ flags: -O2 -mavx2
//@ clang: 15 19 22
#include "macros.h"

#define LANES 4
#ifdef __clang__
#define SCALAR _Pragma("clang loop vectorize(disable)")
#else
#define SCALAR _Pragma("GCC novector")
#endif
#define EACH(i, n) _Pragma("nounroll") for (int i = 0; i < n; i++)

void consume(int);

void operators(int *restrict v, int n) {
  _Pragma("clang loop vectorize_width(LANES)") for (int i = 0; i < n; i++) v[i] += i; //@ +vectorize:width=4 hint:vectorize_width=honored
  WIDTH(16)
  for (int i = 0; i < n; i++) //@ +vectorize:width=16 hint:vectorize_width=honored
    v[i] *= i;
  SCALAR
  for (int i = 0; i < n; i++) //@ hint:vectorize=honored warn:none
    v[i] ^= i;
  INDEPENDENT for (int i = 0; i < n; i++) //@ hint:none warn:unknown-hint
    v[i] |= i;
  in_header(v, n);
}

void loops_in_macros(int n) {
  EACH(i, 2) consume(i);             //@ hint:nounroll=honored
  EACH_CELL(r, c, n) consume(r + c); //@ loops=2 hint:unroll=honored
}

void conditionals(int *restrict v, int n) {
#if defined(__clang__)
#pragma clang loop \
    vectorize_width(2)
#elif defined(__GNUC__)
#pragma GCC ivdep
#endif
  for (int i = 0; i < n; i++) //@ hint:vectorize_width=honored warn:none
    v[i] += i;
#ifdef _OPENMP
#pragma omp simd
#endif
  for (int i = 0; i < n; i++) //@ hint:none
    v[i] *= i;
}
