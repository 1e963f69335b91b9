//@ flags: -O2 --target=hexagon -mv68 -fno-unroll-loops
//@ clang: 15 19 22
void report(int);

void scale(int *restrict v, int n, int by) {
  for (int i = 0; i < n; i++) //@ +hardware-loop:register=loop0 trip=max(n,0)
    v[i] *= by;
}

void report_all(int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:call !hardware-loop
    report(i);
}
