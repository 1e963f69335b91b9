//@ flags: -O2 -fsanitize=signed-integer-overflow -fsanitize=vla-bound
void add(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:instrumentation says:signed-integer-overflow
    a[i] += b[i];
}
