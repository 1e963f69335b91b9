//@ flags: --target=hexagon -mv68 -O2 -mhvx -fvectorize -mllvm -hexagon-autohvx=false
void add(short *restrict a, const short *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled says:-hexagon-autohvx=false
    a[i] += b[i];
}
