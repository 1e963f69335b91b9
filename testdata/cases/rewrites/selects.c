//@ flags: -O2 -march=x86-64-v3
#define KEY 7

void overlay(unsigned char *restrict screen, const unsigned char *restrict sprite, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    if (sprite[i] != KEY) // transparent
      screen[i] = sprite[i];
}

void gate(short *sample, short *end) {
  for (; sample < end; sample++) { //@ fix:vectorize same
    if (*sample > 10)
      *sample -= 10 - 3;
    else if (*sample < -10)
      *sample += 7;
  }
}

int mend(signed char *restrict text, signed char *restrict marks, int n) {
  int count = 0;
  for (int i = 0; i < n; i++) { //@ fix:vectorize same
    signed char c = text[i];
    if (c & 4) {
      text[i] = ' ';
      marks[i]++; // for the report
      count++;
    }
  }
  return count;
}

void halve_loud(short *level, unsigned n) {
  for (unsigned i = 0; i < n; i++) { //@ fix:vectorize same
    if (level[i] < 4)
      continue;
    level[i] >>= 1;
  }
}

// The test keeps the store within the array.
void clipped(short *restrict row, const short *restrict source, int n, int width) {
  for (int i = 0; i < n; i++) //@ never:?
    if (source[i] > 0 && i * i < width)
      row[i] = source[i];
}

int compact(short *restrict out, const short *restrict in, int n) {
  int kept = 0;
  for (int i = 0; i < n; i++) //@ fix:none
    if (in[i] > 0)
      out[kept++] = in[i];
  return kept;
}

void device(volatile char *port, const char *data, int n) {
  for (int i = 0; i < n; i++) //@ never:?
    if (data[i])
      port[i] = data[i];
}

struct meter {
  int energy, peak;
};

void measure(struct meter *m, const unsigned char *sample, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize offers:peak same
    m->energy += sample[i] * sample[i];
    if (sample[i] > m->peak)
      m->peak = sample[i];
  }
}

int written;

void copy_counting(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize offers:sum same
    out[i] = in[i] * 2;
    written += in[i];
  }
}

// The sum is one of its own terms.
void into_itself(int *a, int at, int n) {
  for (int i = 0; i < n; i++) //@ never:sum same
    a[at] += a[i];
}

#ifdef RUN
#include "run.h"
static signed char a[1000], b[1000];
static short level[1000];
static int in[1000], out[1000];
int main(void) {
  SIZES(FILL(a); FILL(b); overlay((void *)a, (void *)b, n); SHOW(a));
  SIZES(FILL(level); gate(level, level + n); SHOW(level); halve_loud(level, n); SHOW(level));
  SIZES(FILL(a); printf("%d\n", mend(a, b, n)); SHOW(a); SHOW(b));
  SIZES(struct meter m = {3, 9}; measure(n ? &m : NULL, (void *)a, n); printf("%d %d\n", m.energy, m.peak));
  SIZES(FILL(in); copy_counting(out, in, n); SHOW(out); printf("%d\n", written); into_itself(in, n / 2, n); SHOW(in));
}
#endif
