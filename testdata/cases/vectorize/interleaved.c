//@ flags: -O2 --target=aarch64-linux-gnu
//@ clang: 15 19 22
long only_interleaved(const long *a, int n) {
  long sum = 0;
#pragma clang loop vectorize_width(1) interleave_count(4)
  for (int i = 0; i < n; i++) //@ +interleave:count=4 -vectorize:disabled says:vectorize_width(1) warn:none
    sum += a[i];
  return sum;
}

void divide(long *restrict a, long by, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:not-profitable says:instruction
    a[i] = a[i] / by;
}
