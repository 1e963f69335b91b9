//@ flags: -O2
//@ clang: 15 19 22
static inline void put32(void *p, unsigned v) { __builtin_memcpy(p, &v, 4); }
void through_helper(char *p, long n) {
  for (long i = 0; i < n; i++) //@ +idiom:call=memset !delete
    put32(p + 4 * i, 0);
}

void both(int *restrict a, int *restrict b, const int *restrict c, int n) {
  for (int i = 0; i < n; i++) { //@ +idiom:call=memset +idiom:call=memcpy
    a[i] = 0;
    b[i] = c[i];
  }
}
