//@ flags: -O2
int get(void);
void put(int);

void skip(int *c) {
  for (;;) {         //@ -vectorize:outer-loop !delete
    while (*c == 32) //@ says:merged !delete
      *c = get();
    if (*c != 35)
      break;
    while (*c != 10) //@ -vectorize:call
      *c = get();
  }
}

void outer_merged(int *p) {
  while (1) { //@ says:merged !delete
    do        //@ -vectorize:call
      *p = get();
    while (*p == 3);
    if (*p == 0)
      return;
  }
}

void inner_merged(int n) {
  do { //@ -vectorize:call
    do //@ says:merged !delete
      put(n--);
    while (n & 3);
  } while (n > 0);
}

static void rows(int *restrict a, int height, int width) {
  for (int y = 0; y < height; y++)  //@ +delete
    for (int x = 0; x < width; x++) //@ +vectorize
      a[y * width + x] += x;
}
void one_row(int *restrict a, int width) { rows(a, 1, width); }

int continues_through_cleanup(const int *p) {
  int s = 0;
  for (;;) { //@ loops=1 !delete
    int c = *p++;
    if (c == 1) {
      s += *p;
      continue;
    }
    if (c == 0)
      return s;
    s ^= c;
  }
}

static int over(const int *p, int limit) {
  for (int j = 0; j < 8; j++)
    if (p[2 * j] + p[2 * j + 1] > limit)
      return 1;
  return 0;
}
void ends_in_unrolled_loop(int *p, int *shifts) {
  int k;
  while (1) { //@ -vectorize:uncountable
    if (over(p, 8) + over(p + 16, 9)) {
      ++*shifts;
      for (k = 0; k < 16; k++) //@ +unroll:full=true hides:not_vectorized
        p[k] >>= 1;
    } else {
      break;
    }
  }
}
