//@ flags: -O2 --target=riscv64-linux-gnu -march=rv64gcv
//@ clang: 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:scalable=true,tail=masked,overlapChecks=true hides:only_if warn:none
    y[i] += x[i];
}
