//@ flags: -O2 -march=x86-64-v3
// Half of the first iteration runs ahead of the loop.
void middle(int *restrict v, const int *restrict b, int *restrict c, int n) {
#pragma clang loop vectorize_width(8) interleave_count(2)
  for (int i = 0;; i++) { //@ +vectorize:minTrip=17
    v[i] = b[i] * 3;
    if (i >= n)
      break;
    c[i] = i;
  }
}

int column(const int *v, unsigned dim) {
  int sum = 0;
  for (unsigned i = 0; i < dim; i++) //@ warn:dead-vector-loop
    sum += v[i * dim];
  return sum;
}

// An odd `i` writes even elements and reads odd ones.
void apart(unsigned *v, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++) //@ lacks:wrong
    if (i & 1)
      v[i + 3] = v[i] * 3 + 1;
}

void together(unsigned *v, int n) {
#pragma clang loop vectorize(assume_safety) vectorize_width(8)
  for (int i = 0; i < n; i++) //@ warn:wrong-code
    if (i & 1)
      v[i + 4] = v[i] * 3 + 1;
}

void spreads(unsigned *v, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++) //@ warn:wrong-code
    v[i] += v[5];
}

void behind(unsigned *v, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 6; i < n; i++) //@ warn:none
    v[i] += v[5];
}
