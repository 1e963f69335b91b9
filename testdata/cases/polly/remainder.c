//@ flags: -O3 -mllvm -polly
//@ not-on-23: conda-forge builds clang without Polly.
void transpose(int n, float a[n][n], float b[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a[i][j] = b[j][i]; //@ +polly +vectorize:width=4,tail=remainder
}
