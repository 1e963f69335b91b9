//@ flags: -O2 -march=x86-64-v3
//@ not-on-23: it vectorizes `area` as written.
#define LENGTH 200

void mirror(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same bit-exact
    a[i] = a[n - 1 - i] + b[i];
}

void eliminate(float *restrict row, const float *restrict other, int k, int n) {
  for (int j = 0; j < n; j++) //@ fix:vectorize same bit-exact
    row[j] -= row[k] * other[j] / 64;
}

void shortest(int distance[][LENGTH], int from, const int *restrict onward, int via) {
  for (int to = 0; to < LENGTH; to++) { //@ fix:vectorize same
    int length = distance[from][via] + onward[to];
    distance[from][to] = length < distance[from][to] ? length : distance[from][to];
  }
}

// The second read sees what the same iteration wrote.
void reads_after(int *restrict a, int *restrict b, int k, int n) {
  for (int i = 0; i < n; i++) { //@ same never:pivot
    a[i] += a[k];
    b[i] = a[k];
  }
}

// The halves still have a recurrence.
void mirror_and_step(int *restrict a, int n) {
  for (int i = 1; i < n; i++) //@ same never:assume_safety
    a[i] = (a[n - i] + a[i - 1]) / 2;
}

void two_back(float *restrict out, const float *restrict in, int n) {
  int last = n - 1, before = n - 2;
  for (int i = 0; i < n; i++) { //@ fix:vectorize same bit-exact
    out[i] = (in[i] + in[last] + in[before]) * 0.333f;
    before = last;
    last = i;
  }
}

int area(const int *x, const int *y, int corners) {
  int twice = 0;
  for (int i = 0, j = corners - 1; i < corners; j = i++) //@ fix:vectorize same
    twice += x[j] * y[i] - x[i] * y[j];
  return twice;
}

// The index moves on only sometimes.
void sticky(int *restrict out, const int *restrict in, int n) {
  int last = 0;
  for (int i = 0; i < n; i++) { //@ same
    out[i] = in[last];
    if (in[i] > 0)
      last = i;
  }
}

int on_both_paths(float *restrict a, const float *restrict b, const float *restrict c, int j, int n) {
  for (int i = 0; i < n; i++) { //@ same
    if (b[i] > 0) {
      a[j++] = b[i] + c[i];
    } else {
      a[j] = c[i] / 3;
      j += 1;
    }
  }
  return j;
}

void triangle(float *restrict out, const float *restrict packed, int n) {
  int diagonal = 0;
  for (int i = 0; i < n; i++) { //@ same
    out[i] = 1 / (packed[diagonal] + 50) / (packed[diagonal] - 50);
    diagonal += i + 2;
  }
}

#ifdef RUN
#include "run.h"
static float a[1010], b[1000], e[1000];
static int c[1000], d[1000], distance[2][LENGTH];
int main(void) {
  FILL(b); FILL(d); FILL(e);
  SIZES(FILL(a); mirror(a, b, n); SHOW(a));
  for (int k = 0; k < LENGTH; k += 31) {
    SIZES(FILL(a); eliminate(a, b, k, n); SHOW(a); FILL(c); reads_after(c, d, k, n); SHOW(c); SHOW(d));
    FILL(distance[1]); shortest(distance, 1, d, k); SHOW(distance[1]);
  }
  FILL(d);
  SIZES(FILL(c); mirror_and_step(c, n); SHOW(c); sticky(c, d, n); SHOW(c); printf("%d\n", area(c, d, n)));
  SIZES(two_back(a, b + 1, n - 1); SHOW(a); printf("%d\n", on_both_paths(a, b, e, 3, n)); SHOW(a));
  SIZES(triangle(a, b, n % 40); SHOW(a));
}
#endif
