//@ flags: --target=aarch64-linux-gnu -mcpu=neoverse-n1 -O2 -mllvm -aarch64-enable-pipeliner
// The pipeliner runs, and what it does is not followed.
void square(float *restrict a, const float *restrict b, int n) {
#pragma clang loop pipeline_initiation_interval(8)
  for (int i = 0; i < n; i++) //@ hint:none
    a[i] += b[i] * b[i];
}
