//@ gcc: 12 16
//@ flags: -O3 -mpopcnt
void pairs(int *restrict p) {
  for (int i = 0; i < 1024; i++) //@ -vectorize:dependence says:follow lacks:several_iterations
    p[i ^ 1] += i;
}

int bits(unsigned x) {
  int count = 0;
  while (x) { //@ shows:replaced_by_popcount
    x &= x - 1;
    count++;
  }
  return count;
}

int called(unsigned x, int n) {
  int unused = 0;
  for (int i = 0; i < n; i++) //@ shows:deleted
    unused += i;
  return __builtin_popcount(x);
}

void halt(void) { for (;;); } //@ loops=1 -vectorize:uncountable
