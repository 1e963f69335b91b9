//@ flags: -O2 -march=x86-64
//@ clang: 22

// Timed, this takes 1.26 times as long as without the hint.
void whole_parts(long *restrict out, const double *restrict in, int n) {
#pragma clang loop vectorize_width(2)
  for (int i = 0; i < n; i++) //@ warn:slower
    out[i] = in[i];
}

void sums(int *restrict out, const int *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] += in[i];
}
