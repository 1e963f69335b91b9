//@ flags: -O3 -mavx2
//@ clang: 15 19 22
void use(int);
#define QUARTER(x) ((unsigned char)((x) >> 2))
#define BOTH(a, b, n) for (int i = 0; i < n; i++) a[i] *= 3; for (int i = 0; i < n; i++) use(b[i])

void by_goto(int *a, int n) {
  int i = 0;
again: //@ +vectorize:width=8 loops=1
  a[i] += i;
  if (++i < n)
    goto again;
}

void ends_in_macro(unsigned char *out, const unsigned char *near, const unsigned char *far, int w) { //@ loops=0
  for (int i = 0; i < w; i++) //@ +vectorize
    out[i] = QUARTER(3 * near[i] + far[i] + 2);
}

void siblings_in_macro(int *a, const int *b, int n) {
  BOTH(a, b, n); //@ loops=2 +vectorize -vectorize:call
}

void unswitched(int *a, int n, int log) {
  for (int i = 0; i < n; i++) //@ +unswitch +vectorize -vectorize:call
    if (log)
      use(a[i]);
    else
      a[i] *= 3;
}

void folded(int *restrict a, const int *restrict b) {
  for (int i = 0; i < 67; i++) //@ +vectorize:width=8,folded=true !delete
    a[i] += b[i];
}

void remainder_unrolled(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:width=8,interleave=4 !unroll
    y[i] += x[i];
}

void half_memset(int *a, int *restrict b, int n) {
  for (int i = 0; i < n; i++) { //@ +idiom:call=memset +vectorize
    a[i] = 0;
    b[i] *= 5;
  }
}

int recursive(const int *p, int n) { //@ loops=1 !vectorize
  if (!n)
    return 0;
  use(n);
  return recursive(p, *p);
}

void duff(int *to, const int *from, int n) {
  int k = (n + 1) / 2;
  switch (n % 2) {
  case 0:
    do { //@ -vectorize:control-flow !delete
      use(*from++);
    case 1:
      *to++ = *from++;
    } while (--k > 0);
  }
}

int never(const int *a, int n) {
  do { //@ loops=0
    use(n);
  } while (0);
#if 0
  while (n--) use(n); //@ loops=0
#endif
  if (0)
    while (n--) //@ -vectorize:not-compiled says:reached
      use(n);
  while (n) //@ +delete
    return a[0];
  return 0;
}

#line 7 "generated.y"
void renumbered(int *a, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize
    a[i] ^= i;
}
