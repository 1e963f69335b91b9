//@ flags: -O2 -march=x86-64
//@ clang: 15 19 22

void floors(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] = __builtin_floorf(in[i]);
}

__attribute__((target("sse4.1")))
void floors_sse4(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] = __builtin_floorf(in[i]);
}

void products(long long *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] *= in[i];
}

void sevenths(long long *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] = in[i] / 7;
}

void high_halves(unsigned long *restrict out, const unsigned long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] = (unsigned __int128)out[i] * in[i] >> 64;
}
