//@ gcc: 12 16
//@ flags: -O3
// The calls with 4 leave vector code with no position. Their plans are not those of the shorter calls, which are scalar.
static inline int sum(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) //@ +vectorize@two:width=4 +vectorize@three:width=4 warn:none
    s += a[i];
  return s;
}

int two(const int *a) { return sum(a, 4) * sum(a + 9, 2); }

int three(const int *a, int n) { return sum(a, 4) * sum(a + 9, n) * sum(a + 99, 3); }
