//@ flags: -Os --target=hexagon -mv68
//@ clang: 15 19 22
void weigh(int *restrict out, const int *restrict in, int n, int w) {
  for (int k = 0; k < n; k++) //@ +hardware-loop -pipeline:disabled says:-Os
    out[k] = in[k] * w + 1;
}
