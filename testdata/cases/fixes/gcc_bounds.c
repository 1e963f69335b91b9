//@ gcc: 12
//@ flags: -O2
// OpenMP converts the bound to the counter's type, so `omp simd` is safe only where that changes nothing.
void wider(int *restrict v, long n) {
  for (unsigned i = 0; i < n; i++) //@ never:simd
    v[i] += 1;
}
void longer(int *restrict v, long n) {
  for (int i = 0; i < n; i++) //@ never:simd
    v[i] += 2;
}
void without_sign(int *restrict v, int from, unsigned n) {
  for (int i = from; i < n; i++) //@ never:simd
    v[i] += 3;
}
void constant_without_sign(int *restrict v, int from) {
  for (int i = from; i < 1001u; i++) //@ never:simd
    v[i] += 4;
}
void narrower(int *restrict v, int n) {
  for (long i = 0; i < n; i++) //@ offers:simd
    v[i] += 5;
}
void constant(int *restrict v) {
  for (int i = 0; i < 1001ul; i++) //@ offers:simd
    v[i] += 6;
}
