//@ flags: --target=hexagon -mv68 -O2 -mhvx -mllvm -hexagon-autohvx
// This switch does for Hexagon what -fvectorize does.
void add(short *restrict a, const short *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    a[i] += b[i];
  for (int i = 1; i < n; i++) //@ -vectorize:dependence
    a[i] *= a[i - 1];
}
