//@ gcc: 12
//@ flags: -O2 -march=x86-64-v3
// At -O2, GCC 12 takes only loops that need no remainder and no run-time check.
void gain(float *restrict v, float by, int n) {
  for (int i = 0; i < n; i++) //@ !vectorize says:-O2 trip=max(n,0)
    v[i] *= by;
}

void block(float *restrict v, float by) {
  for (int i = 0; i < 64; i++) //@ +vectorize:width=8 trip=64
    v[i] *= by;
}

void clear(int *v, int n) {
  for (int i = 0; i < n; i++) //@ +idiom:call=memset
    v[i] = 0;
}
