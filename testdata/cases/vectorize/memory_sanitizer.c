//@ flags: -O2 -fsanitize=memory --target=x86_64-linux-gnu
void add(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:tail=remainder warn:none
    a[i] += b[i];
}
