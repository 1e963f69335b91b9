//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
struct filter { float *line; float state; int pos; };

void feedback(int *a, int n) {
  for (int i = 1; i < n; i++) //@ -vectorize:dependence says:a[i says:iteration
    a[i] += a[i - 1] * 3;
}

void three_back(float *a, int n) {
  for (int i = 3; i < n; i++) //@ -vectorize:dependence says:3
    a[i] = a[i - 3] * 0.5f;
}

void through_pointer(float *p, float *end) {
  for (float *q = p + 1; q < end; q++) //@ -vectorize:dependence says:q[-1]
    *q = *q * q[-1];
}

void alias_of_one_array(int *a, int n) {
  int *next = a + 1;
  for (int i = 0; i < n; i++) //@ -vectorize:dependence says:next[i]
    next[i] = a[i] * a[i];
}

void downwards(int *a, long n) {
  for (long i = n; i > 0; i--) //@ -vectorize:dependence
    a[i - 1] = a[i] * a[i] + i;
}

void in_struct(struct filter *f, int n) {
  for (int i = 1; i < n; i++) //@ -vectorize:dependence says:f->line[i]
    f->line[i] = f->line[i - 1] * f->line[i];
}

int grid[64][64];
void column(int c) {
  for (int r = 1; r < 64; r++) //@ -vectorize:dependence says:grid[r][c]
    grid[r][c] = grid[r - 1][c] * grid[r][c];
}

void histogram(int *restrict bins, const unsigned char *restrict px, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:dependence says:bins[px[i]]
    bins[px[i]]++;
}

void reverse(float *a, int n) {
  for (int i = 0; i < n / 2; i++) { //@ -vectorize:dependence says:same
    float t = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = t;
  }
}

void halves(int *a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:dependence says:a[i]
    a[i] = a[i / 2] + 1;
}

static inline void comb(float *line, int delay, int n) {
  for (int i = delay; i < n; i++) //@ -vectorize@comb3:dependence says:3
    line[i] += line[i - delay];
}
void comb3(float *line, int n) { comb(line, 3, n); }

void safe_distance_is_not_blamed(int *a, const int *word, int n, unsigned *out) {
  unsigned h = 1;
  for (int i = 64; i < n; i++) { //@ -vectorize:recurrence says:`h`
    a[i] = a[i - 64] + 1;
    h = h * 33 + word[i];
  }
  *out = h;
}

void unrolled_is_no_dependence(float *out, const float *table, int n, int y, int err) {
#pragma clang loop unroll_count(2)
  for (int x = 0; x < n; x++) { //@ -vectorize:recurrence
    err = err * 3 + 1;
    out[x] *= table[err & 255];
  }
}

static inline int *at(int *v, int i) { return v + i; }
void through_an_accessor(int *v, int n) {
  for (int i = 1; i < n; i++) //@ -vectorize:dependence says:iteration
    *at(v, i) *= *at(v, i - 1);
}

typedef struct { int re, im; } pair;

void mirrored_pairs(pair *z, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:dependence lacks:~
    pair t = z[n - 1 - i];
    z[i].re = t.im * 3;
    z[i].im = z[n - 1 - i].re * 5;
  }
}
