//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
void apart(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize:overlapChecks=true,tail=remainder hides:only_if warn:none
    y[i] += x[i];
}

void exact(float *restrict y, const float *restrict x) {
  for (int i = 0; i < 4096; i++) //@ +vectorize:overlapChecks=false,tail=none
    y[i] += x[i];
}

void left_over(float *restrict y, const float *restrict x) {
  for (int i = 0; i < 4099; i++) //@ +vectorize:tail=remainder
    y[i] += x[i];
}

void masked(float *restrict y, const float *restrict x, int n) {
#pragma clang loop vectorize(enable) vectorize_predicate(enable)
  for (int i = 0; i < n; i++) //@ +vectorize:tail=masked,minTrip=1
    y[i] += x[i];
}

void masked_constant(float *restrict y, const float *restrict x) {
#pragma clang loop vectorize(enable) vectorize_predicate(enable)
  for (int i = 0; i < 4099; i++) //@ +vectorize:tail=masked
    y[i] += x[i];
}

void own_condition(float *restrict y, const float *restrict x, unsigned long k) {
  for (unsigned long i = 0; i < 4096; i++) //@ +vectorize:tail=none
    y[i] = i < k ? x[i] : 1;
}

void pick(float *restrict out, const float *restrict in, int n, int channels) {
  for (int i = 0; i < n; i++) //@ +vectorize:overlapChecks=false shows:channels_==_1
    out[i] = in[i * channels] * 0.5f;
}

void unfilter(unsigned char *cur, const unsigned char *raw, int n, int bpp) {
  for (int k = 0; k < n; k++) //@ +vectorize:overlapChecks=true shows:bpp_>=_128
    cur[k] = raw[k] + cur[k - bpp];
}

void in_place(unsigned char *cur, int n, int bpp) {
  for (int k = 0; k < n; k++) //@ +vectorize shows:only_if shows:bpp
    cur[k] += cur[k - bpp];
}

void rows(float *out, const float *in, int h, int w, int stride) {
  for (int r = 0; r < h; r++)   //@ -vectorize:outer-loop
    for (int c = 0; c < w; c++) //@ +vectorize:overlapChecks=true hides:only_if
      out[r * stride + c] = in[r * stride + c] + 1;
}

void wide_index(int *restrict a, unsigned lo, unsigned n) {
  for (unsigned k = 0; k < n; k++) //@ +vectorize hides:only_if
    a[k + lo] += 1;
}

void folded(int *restrict a, const int *restrict b) {
  for (int i = 0; i < 64; i++) //@ +vectorize:folded=true,tail=none
    a[i] = a[i] * b[i] + (b[i] >> 3) + (a[i] ^ i);
}

void ring(float *restrict line, const float *restrict x, int at, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize shows:does_not_wrap
    line[(at + i) & 255] = x[i];
}

void narrow_index(int *restrict a, const int *restrict b, int n) {
  unsigned char k = 0;
  for (int i = 0; i < n; i++) //@ +vectorize shows:n_<=_256
    a[i] = b[k++];
}

void after_a_masked_loop(float *restrict y, const float *restrict x, int n) {
#pragma clang loop vectorize(enable) vectorize_predicate(enable)
  for (int i = 0; i < n; i++) //@ +vectorize:tail=masked
    y[i] += x[i];
  for (int i = 0; i < 4096; i++) //@ +vectorize:tail=none
    y[i] *= x[i];
}
