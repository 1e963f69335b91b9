//@ flags: -O2 -march=x86-64-v4 -fno-math-errno -fveclib=SVML
//@ clang: 15 22
double cos(double);

// This CPU prefers 256 bits, so the backend passes the argument of `__svml_cos8` in two registers.
void preferred(float *w, int n) {
  for (int i = 0; i < n; i++) //@ warn:wrong-code
    w[i] = cos(0.1 * i);
}

__attribute__((target("arch=x86-64,avx512f"))) void whole(float *w, int n) {
#pragma clang loop vectorize_width(8)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    w[i] = cos(0.1 * i);
}
