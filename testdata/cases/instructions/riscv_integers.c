//@ flags: -O2 --target=riscv64 -march=rv64imac_zve32x
//@ clang: 19 22

void soft_floats(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] += in[i];
}

void wide(long long *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] += in[i];
}

void words(int *restrict out, const int *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] += in[i];
}

void wide_index(int *restrict out, const int *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] += in[9 * i];
}
