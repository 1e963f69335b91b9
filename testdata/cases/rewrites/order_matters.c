//@ flags: -O2 -march=x86-64-v3
// Each of these looks like a nest to interchange or a loop to split, and would give other results.

// One sum runs through both loops.
float total(const float *restrict m, int n) {
  float sum = 0;
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) //@ never:for
      sum += m[y * n + x];
  return sum;
}

// Each output needs the outputs before it.
void iir(float *restrict y, const float *restrict x, const float *restrict a, int n, int order) {
  for (int i = order; i < n; i++) {
    float sum = x[i];
    for (int k = 1; k <= order; k++) //@ never:for
      sum -= a[k] * y[i - k];
    y[i] = sum;
  }
}

// The caller filters in place.
static void in_place(float *out, const float *in, const float *taps, int n, int count) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < count; k++) //@ never:for
      sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}
void filter(float *samples, const float *taps, int n, int count) { in_place(samples, samples + 1, taps, n, count); }

// The inner counter is read afterwards, and an empty outer loop leaves it alone.
int counted(float (*restrict m)[64], int columns, int rows) {
  int x, y = -1;
  for (x = 0; x < columns; x++)
    for (y = 1; y < rows; y++) //@ never:for
      m[y][x] += m[y - 1][x];
  return y;
}

// The inner counter would hide the outer loop's bound.
void hidden(float (*restrict m)[64], int k) {
  for (int x = 0; x < k; x++)
    for (int k = 1; k < 64; k++) //@ never:for
      m[k][x] += m[k - 1][x];
}

// Only the first statement of the macro is in the loop.
#define STEP(y, x) m[y][x] += m[y - 1][x]; m[0][x] = 0
void unbraced(float (*restrict m)[64], int n) {
  int y;
  for (int x = 0; x < 64; x++) {
    for (y = 1; y < n; y++) //@ never:for
      STEP(y, x);
  }
}

// The callee may read what the loop has written so far.
float levels[1000];
void show(int index);
void shown(const float *restrict in, int n) {
  for (int i = 0; i < n; i++) { //@ fix:none
    levels[i] = in[i] / (21 + in[i]) / (22 + in[i]) / (23 + in[i]) / (24 + in[i]) / (25 + in[i]);
    show(i);
  }
}

// `continue` skips the recurrence too.
void skipping(float *restrict sums, float *restrict out, const float *restrict in, int n) {
  for (int i = 1; i < n; i++) { //@ never:for
    out[i] = in[i] / (21 + in[i]) / (22 + in[i]);
    if (in[i] < 0)
      continue;
    sums[i] = sums[i - 1] + in[i];
  }
}
