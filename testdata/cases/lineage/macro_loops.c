//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
#include "macro_loops.h"
void use(int);

#define SHORT_THEN_LONG(v, n)           \
  for (int k = 0; k < 2; k++) use(k);   \
  for (int i = 0; i < (n); i++) v[i] += 3

void own(int *v, int n) {
  SHORT_THEN_LONG(v, n); for (int j = 0; j < n; j++) use(j); //@ loops=3 +vectorize +unroll:full=true,factor=2 -vectorize:call trip=2 trip=max(n,0)
}

void from_header(int *v, int n) {
  ROWS_OF_THREE(v, //@ loops=2 +unroll:full=true,factor=3 trip=3 trip=max(n,0) hint:unroll=honored
                n);
}

// Written out, this would add 1 to `step` twice.
int step;
#define step (step + 1)
#define TWO_PASSES(n) for (int i = 0; i < n; i++) use(step); for (int i = 0; i < 2; i++) use(i)
void recursive(int n) {
  TWO_PASSES(n); //@ loops=1 shows:among_2_loops trip=?
}
