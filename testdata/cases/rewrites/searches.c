//@ flags: -O2 -march=x86-64-v3
#include <stddef.h>

int position(const int *key, int n, int wanted) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    if (key[i] == wanted)
      return i;
  return -1;
}

size_t common_prefix(const unsigned char *a, const unsigned char *b, size_t at, size_t n) {
  while (at < n && a[at] == b[at]) //@ fix:vectorize same
    at++;
  return at;
}

int first_outside(const float *x, int n, float limit) {
  int i;
  for (i = 1; i < n; i++) { //@ fix:vectorize same
    float step = x[i] - x[i - 1];
    if (step > limit || step < -limit)
      break;
  }
  return i;
}

const short *first_loud(const short *p, const short *end) {
  for (; p != end && *p < 30; p++) //@ fix:vectorize same
    ;
  return p;
}

#define SLOTS 200

int free_slot(const short *slots) {
  int i;
  for (i = 0; i < SLOTS; i++) //@ offers:found same
    if (slots[i] > 30) break;
  return i;
}

// The bound may lie far beyond the string.
size_t length(const char *text, size_t most) {
  size_t i = 0;
  for (; i < most; i++) //@ fix:none
    if (!text[i])
      break;
  return i;
}

// An element after the match may be no index of the table, or a zero.
int looked_up(const int *index, const int *table, int n) {
  for (int i = 0; i < n; i++) //@ fix:none
    if (index[i] < 0 || table[index[i]])
      return i;
  return n;
}

int divides(const int *divisor, int n, int number) {
  for (int i = 0; i < n; i++) //@ fix:none
    if (number % divisor[i] == 0)
      return i;
  return n;
}

// It does more than search.
int sum_until(const int *x, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) { //@ never:found
    if (x[i] < 0)
      break;
    sum += x[i];
  }
  return sum;
}

#ifdef RUN
#include "run.h"
static int key[1000];
static unsigned char a[1000], b[1000];
static float x[1000];
static short level[1000], slots[SLOTS];
int main(void) {
  const int places[] = {0, 1, 30, 31, 32, 33, 63, 64, 65, 199, 999};
  for (size_t p = 0; p < COUNT(places); p++) {
    FILL(key); FILL(x); FILL(level);
    key[places[p]] = x[places[p]] = level[places[p]] = b[places[p]] = 99;
    SIZES(printf("%d %zu %d %td\n", position(key, n, 99), common_prefix(a, b, 2, n), first_outside(x, n, 60), first_loud(level, level + n) - level));
    slots[places[p] % SLOTS] = 99;
    printf("%d\n", free_slot(slots));
    b[places[p]] = slots[places[p] % SLOTS] = 0;
  }
}
#endif
