//@ gcc: 12
//@ flags: -O3
// Neither short call leaves a cycle. The announced vector loop is that of 7 elements, and 2 are merely unrolled.
static inline void add(int *restrict to, const int *restrict from, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:width=4 +unroll:factor=2
    to[i] += from[i];
}
int a[1024], b[1024], c[1024];
void all(int n) {
  add(a, b, n);
  add(c, b, 1024);
  add(b, a, 2);
  add(c, a, 7);
}
