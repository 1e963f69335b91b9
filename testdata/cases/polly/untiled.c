//@ flags: -O3 -mllvm -polly -mllvm -polly-tiling=false -mllvm -polly-parallel
//@ not-on-23: conda-forge builds clang without Polly.
void add(int n, float a[restrict][1024], float b[restrict][1024]) {
  for (int i = 0; i < n; i++) //@ +polly:tiled=false,parallel=true
    for (int j = 0; j < 1024; j++) a[i][j] += b[i][j]; //@ +vectorize
}
