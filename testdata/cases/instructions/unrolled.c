//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22

void packed(float *restrict a, const float *restrict b) {
  for (int i = 0; i < 4; i++) //@ +unroll:code=vector,by=slp shows:vector_code
    a[i] += b[i];
}

void may_overlap(float *a, const float *b) {
  for (int i = 0; i < 4; i++) //@ +unroll:code=scalar shows:scalar_code
    a[i] += b[i];
}

void one_over(float *restrict a, const float *restrict b) {
  for (int i = 0; i < 3; i++) //@ +unroll:code=partly-vector shows:some_vector_code
    a[i] += b[i];
}

void narrow(float *restrict a, const float *restrict b) {
  for (int i = 0; i < 2; i++) //@ +unroll:code=vector hides:some
    a[i] += b[i];
}

typedef float four __attribute__((vector_size(16)));
void as_written(four *a, const four *b) {
  for (int i = 0; i < 4; i++) //@ +unroll:code=vector,by=source
    a[i] += b[i];
}

void filter(float *restrict out, const float *restrict in, const float *restrict taps, int n) {
  for (int i = 0; i < n; i++) { //@ +vectorize
    float sum = 0;
    for (int k = 0; k < 4; k++) //@ +unroll:code=vector,by=outer-loop shows:with_the_outer_loop
      sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}

void both_planes(int *restrict a, int n) {
#pragma unroll
  for (int plane = 0; plane < 2; plane++) //@ hides:scalar_code
    for (int i = 0; i < n; i++)
      a[plane * n + i] *= 3;
}
