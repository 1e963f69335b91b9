//@ flags: -O3 -mllvm -polly -mllvm -polly-parallel -mllvm -polly-vectorizer=stripmine
//@ clang: 19 22
//@ not-on-23: conda-forge builds clang without Polly.
void add_transposed(int n, float a[restrict][1024], float b[restrict][1024]) { //@ loops=0
  for (int i = 0; i < n; i++) //@ +polly@add_transposed:tiled=true,parallel=true
    for (int j = 0; j < 1024; j++) a[i][j] += b[j][i]; //@ +polly:vectorized=true
}
