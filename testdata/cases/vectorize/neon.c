//@ flags: -O2 --target=aarch64-linux-gnu
//@ clang: 15 19 22
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:width=4,scalable=false,overlapChecks=true,tail=remainder hides:only_if warn:none
    y[i] += x[i];
}
