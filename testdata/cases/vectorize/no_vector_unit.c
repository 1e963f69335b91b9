//@ flags: -O2 --target=riscv64-linux-gnu -march=rv64gc
//@ clang: 15 19 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:CPU
    y[i] += x[i];
}
