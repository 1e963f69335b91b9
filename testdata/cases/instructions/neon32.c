//@ flags: -O2 --target=armv7a-linux-gnueabihf -mfpu=neon
//@ clang: 15 19 22

void doubles(double *restrict out, const double *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] += in[i];
}

void floats(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] += in[i];
}

void quotients(float *restrict out, const float *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] /= in[i];
}

void wide_sums(long long *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    out[i] += in[i];
}

void by_helper(double *restrict out, const long long *restrict in, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[i] = in[i];
}

typedef double pair __attribute__((vector_size(16)));

void as_written(pair *restrict out, const pair *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ warn:scalarized
    out[i] *= in[i];
}

void short_as_written(pair *restrict out, const pair *restrict in) {
  for (int i = 0; i < 2; i++) //@ +unroll:code=scalar warn:scalarized
    out[i] *= in[i];
}
