//@ flags: -O2 -march=x86-64-v3
#define ROW(k) a[i + k * s] = b[i + k * t] + c[i + k * s], d[i + k * t] = b[i + k * s];

// No verdict follows clang's remark on the first loop, so the next one in the record is the other loop's.
void rows(float *a, float *b, float *c, float *d, int n, int s, int t) {
  for (int i = 0; i < n; i++) //@ +vectorize
    a[i] += 1;
  for (int i = 0; i < n; i++) { //@ -vectorize:may-alias says:many
    ROW(0) ROW(1) ROW(2) ROW(3) ROW(4) ROW(5) ROW(6) ROW(7)
  }
  for (int i = 0; i < n; i++) //@ +vectorize
    d[i] += 1;
}
