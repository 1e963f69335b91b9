//@ flags: -O2 --target=hexagon -mv68 -fno-unroll-loops -mllvm -hexagon-loop-range=4
//@ clang: 15 19 22
// The option shortens the reach of a set-up, as a long prologue would.
void weigh(int *restrict out, const int *restrict in, int n, int w) {
  for (int k = 0; k < n; k++) //@ +hardware-loop:extended=true
    out[k] = in[k] * w + 1;
}
