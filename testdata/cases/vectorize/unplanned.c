//@ flags: -O2 -march=x86-64-v3
// For these, recent releases speak only of cost, though a forced width fails too.
int loudest(const int *level, int n) {
  int best = level[0], at = 0;
  for (int k = 1; k < n; k++) //@ -vectorize:recurrence says:`best`
    if (level[k] > best) {
      best = level[k];
      at = k;
    }
  return at;
}

int by_index(const short *level, int n) {
  int at = 0;
  for (int k = 1; k < n; k++) //@ -vectorize:recurrence lacks:maximum_at
    if (level[k] > level[at])
      at = k;
  return at;
}

float peak_and_count(const float *v, int n) {
  float peak = 0;
  int count = 0;
  for (int i = 0; i < n; i++) { //@ -vectorize:fp-reorder says:`peak`
    peak = __builtin_fmaxf(peak, v[i]);
    count += v[i] > 0;
  }
  return peak + count;
}

int equal(const char *a, const char *b, long n) {
  for (long i = 0; i < n; i++) //@ -vectorize:early-exit
    if (a[i] != b[i])
      return 0;
  return 1;
}
