//@ flags: -O2 --target=hexagon -mv69 -mhvx -fvectorize
//@ clang: 19 22

long long dot(const short *a, const short *b, unsigned n) {
  long long sum = 0;
  while (n > 0) { //@ warn:slower offers:vectorize(disable)
    sum += (long long)(*a++ * *b++);
    n--;
  }
  return sum;
}

// No scalar remainder is left to compare with, and the function exists only inlined.
static long long block_energy(const short *a) {
  long long sum = 0;
  for (int i = 0; i < 8192; i++) //@ warn:slower
    sum += a[i] * a[i];
  return sum;
}
long long energy(const short *a) { return block_energy(a) >> 10; }

int narrow_dot(const short *a, const short *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) //@ +vectorize warn:none hides:no_gain
    sum += a[i] * b[i];
  return sum;
}

void if_positive(short *restrict out, const short *restrict in, int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ warn:slower
    if (in[i] > 0) out[i] = in[i];
}
