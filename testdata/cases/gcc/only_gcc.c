//@ gcc: 12
//@ flags: -O3 -march=x86-64-v3
// clang rejects a nested function, so every answer here comes from GCC and the text alone.
#define EACH(i, n) for (int i = 0; i < (n); i++)

void twice(int *a, int n) {
  int doubled(int x) { return 2 * x; }
  EACH(i, n) { //@ +vectorize:width=8 trip=?
    a[i] = doubled(a[i]);
  }
}

unsigned hash(const unsigned *word, int n) {
  unsigned state = 17;
  for (int k = 0; k < n; k++) //@ -vectorize:recurrence says:state
    state = state * 31 + word[k];
  return state;
}

int quantize(int);
void quantize_all(int *v, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:quantize
    v[i] = quantize(v[i]);
}

int find(const int *a, int n, int key) {
  for (int i = 0; i < n; i++) //@ -vectorize:early-exit says:key
    if (a[i] == key)
      return i;
  return -1;
}

static void unused(int *v, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:not-compiled
    v[i] += 2;
}
