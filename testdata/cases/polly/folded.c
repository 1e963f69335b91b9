//@ flags: -O3 -mllvm -polly
//@ not-on-23: conda-forge builds clang without Polly.
short in[512][512], out[512][512];
void blur(void) {
  for (int y = 1; y < 511; y++)
    for (int x = 1; x < 511; x++) //@ +polly:vectorized=true +vectorize:width=8,tail=remainder hides:not_vectorized
      out[y][x] = (in[y - 1][x] + in[y + 1][x] + in[y][x - 1] + in[y][x + 1]) >> 2;
}

void product(int n, double a[restrict 900][900], double *restrict x, double *restrict y) {
  for (int i = 0; i < 900; i++)
    for (int j = 0; j < 900; j++) //@ -vectorize:fp-reorder
      y[j] += a[i][j] * x[i];
  for (int i = 0; i < n; i++) //@ +vectorize hides:copies
    x[i] *= 2;
}
