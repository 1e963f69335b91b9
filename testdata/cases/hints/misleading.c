//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
void consume(int);

// clang 15 unrolls before it vectorizes, and vectorizes the remainder too.
void unrolled(int *restrict v, int n) {
#pragma unroll 4
  for (int i = 0; i < n; i++) //@ +vectorize +unroll:factor=4 hint:unroll=honored hides:_or_
    v[i] = v[i] * 3 + i;
#pragma unroll 4
  for (int i = 0; i < 10; i++) //@ +unroll:factor=4 hint:unroll=honored
    consume(i);
}

void too_wide(float *restrict y, const float *x) {
#pragma clang loop vectorize_width(8) interleave_count(8) unroll(disable)
  for (int i = 0; i < 24; i++) //@ warn:dead-vector-loop hint:vectorize_width=ignored hint:unroll=honored hides:copies
    y[i] += x[i];
}

float partial_sums(const float *x, int n) {
  float sum = 0;
#pragma clang loop vectorize(enable) vectorize_width(1) interleave_count(4)
  for (int i = 0; i < n; i++) //@ +interleave:count=4 warn:reorders-floats
    sum += x[i];
  return sum;
}

void lookup(unsigned char *restrict y, const unsigned char *x, const unsigned char *table, int n) {
#pragma clang loop vectorize_width(16)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    y[i] = table[x[i]];
}

void first_differs(float *restrict y, const float *x) {
  int gain = 0;
  for (int i = 0; i < 1000; i++) { //@ +vectorize +peel:count=1
    y[i] += x[i] * gain;
    gain = 3;
  }
}
