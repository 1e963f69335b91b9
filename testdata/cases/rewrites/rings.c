//@ flags: -O2 -march=x86-64-v3
#include <stddef.h>
#include <stdint.h>

#define SIZE (1 << 7)

struct delay {
  float line[SIZE];
  int at;
  int length;
};

void echo(struct delay *restrict d, float *restrict samples, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize same bit-exact
    float delayed = d->line[d->at];
    d->line[d->at] = samples[i] + delayed * 0.4f;
    samples[i] = delayed;
    if (++d->at >= d->length) // Back to the start.
      d->at = 0;
  }
}

size_t record(short *restrict ring, size_t size, size_t head, const short *restrict in, size_t n) {
  for (size_t i = 0; i < n; i++) { //@ fix:vectorize same
    ring[head] = in[i] / 2;
    head = (head + 1) % size;
  }
  return head;
}

void remainder_of_sum(int *restrict out, const int *restrict table, int size, int offset, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    out[i] += table[(offset + i) % size];
}

void wrapping_sum(int *restrict out, const int *restrict table, unsigned size, unsigned phase, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    out[i] += table[(phase + i) % size];
}

uint32_t any_mask(short *restrict out, const short *restrict ring, uint32_t mask, uint32_t read, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    out[i] += ring[read++ & mask];
  return read;
}

int backward(const int *restrict history, const int *restrict taps, int newest, int n) {
  int sum = 0;
  for (int k = 0; k < n; k++) { //@ fix:vectorize same
    sum += taps[k] * history[newest];
    if (--newest < 0)
      newest = SIZE - 1;
  }
  return sum + newest;
}

int advance_first(short *restrict ring, const short *restrict in, int at, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize same
    at = (at + 1) & (SIZE - 1);
    ring[at] += in[i];
  }
  return at;
}

// The size changes as the loop runs.
void shrinking(int *restrict out, const int *restrict table, int size, int n) {
  int at = 0;
  for (int i = 0; i < n; i++) { //@ never:end
    out[i] = table[at];
    if (++at >= size)
      at = 0, size--;
  }
}

void stereo(float *restrict samples, const float *restrict gain, int n) {
  for (int i = 0; i < n; i++) //@ never:end
    samples[i] *= gain[i & 1];
}

#ifdef RUN
#include "run.h"
static float a[1000];
static int c[1000], table[1000];
static short e[1000], ring[1000];
static struct delay d;
int main(void) {
  FILL(a); FILL(table); FILL(e);
  for (d.length = 0; d.length <= SIZE; d.length += 32)
    SIZES(echo(&d, a, n); SHOW(a); SHOW(d.line); printf("%d\n", d.at));
  for (int size = 1; size < 200; size += 49) {
    SIZES(printf("%zu\n", record(ring, size, 60, e, n)); SHOW(ring));
    SIZES(remainder_of_sum(c, table + 500, size, -70, n); remainder_of_sum(c, table, -size, 5, n); SHOW(c));
    SIZES(wrapping_sum(c, table, size, -70, n); SHOW(c));
  }
  for (unsigned mask = 0; mask < 130; mask += 21)
    SIZES(printf("%u\n", any_mask(e, ring, mask, -40, n)); SHOW(e));
  SIZES(printf("%d %d\n", backward(table, table, 30, n), advance_first(ring, e, 500, n)); SHOW(ring));
}
#endif
