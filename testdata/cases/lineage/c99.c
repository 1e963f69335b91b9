//@ flags: -O3 -std=gnu99
// Before C11, the outer loop is left with the inner one's metadata.
void bands(float *f, const float *x, const short *edge, int scale, int start, int n, const float *gain) {
  int i;
  for (i = start; i < n; i++) { //@ -vectorize:outer-loop
    int j = scale * edge[i], end = scale * edge[i + 1];
    float g = gain[i];
    do { //@ +vectorize
      *f++ = *x * g;
      x++;
    } while (++j < end);
  }
  __builtin_memset(f, 0, n);
}
