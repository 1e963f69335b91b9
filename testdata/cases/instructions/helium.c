//@ flags: -O2 --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
//@ clang: 15 19 22

void floats(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] += in[i];
}

void doubles(double *restrict out, const double *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] += in[i];
}

void wide(long long *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] += in[i];
}
