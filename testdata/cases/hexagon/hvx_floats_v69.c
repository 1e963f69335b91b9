//@ flags: -O2 --target=hexagon -mv69 -mhvx -fvectorize
//@ clang: 15 19 22
void add(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:width=32,hvx=true
    a[i] += b[i];
}

void multiply_add(float *restrict a, const float *restrict b, float c, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:-ffp-contract
    a[i] += b[i] * c;
}
