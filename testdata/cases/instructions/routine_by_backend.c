//@ flags: -O2 -march=haswell
double exp(double);

// -fveclib would cure this loop, and break `old`: there the backend would call the AVX2 routine `_ZGVdN4v_log`.
void grow(double *restrict out, const double *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call fix:none
    out[i] = exp(in[i]);
}

typedef double four __attribute__((vector_size(32)));
__attribute__((target("arch=x86-64"))) void old(four *out, four *in) { *out = __builtin_elementwise_log(*in); }
