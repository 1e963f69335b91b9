//@ gcc: 12 16
// Rows of a fixed size, of which no cycle is left.
#include <stdint.h>

// No vector instruction here has a position of its own.
int sad16(const uint8_t *a, const uint8_t *b, int stride) {
  int sum = 0;
  for (int y = 0; y < 16; y++, a += stride, b += stride) //@ -vectorize:outer-loop
    for (int x = 0; x < 16; x++) //@ +vectorize:width=16 !delete warn:none
      sum += __builtin_abs(a[x] - b[x]);
  return sum;
}

void transpose(float *restrict out, const float *in) {
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) //@ !delete warn:scalarized
      out[j * 4 + i] = in[i * 4 + j];
}

void copy_block(uint8_t *restrict to, const uint8_t *from, int stride, int rows) {
  for (int y = 0; y < rows; y++) //@ -vectorize:outer-loop says:block
    for (int x = 0; x < 16; x++) //@ +idiom
      to[y * stride + x] = from[y * stride + x];
}

void clear_block(int16_t *block, int stride) {
  for (int y = 0; y < 8; y++) //@ -vectorize:outer-loop says:block
    for (int x = 0; x < 8; x++) //@ +idiom
      block[y * stride + x] = 0;
}

static inline int sad_row(const uint8_t *a, const uint8_t *b) {
  int sum = 0;
  for (int x = 0; x < 16; x++) //@ +vectorize:width=16 !delete
    sum += __builtin_abs(a[x] - b[x]);
  return sum;
}

// Its name holds that of the function above.
int sad_rows(const uint8_t *a, const uint8_t *b, int stride, int rows) {
  int sum = 0;
  for (int y = 0; y < rows; y++, a += stride, b += stride) //@ -vectorize:outer-loop
    sum += sad_row(a, b);
  return sum;
}

static inline int sad_line(const uint8_t *a, const uint8_t *b) {
  int sum = 0;
  for (int x = 0; x < 16; x++) //@ +vectorize:width=16 !delete
    sum += __builtin_abs(a[x] - b[x]);
  return sum;
}

static inline int sad_block(const uint8_t *a, const uint8_t *b, int stride) {
  int sum = 0;
  for (int y = 0; y < 16; y++, a += stride, b += stride) //@ -vectorize:outer-loop
    sum += sad_line(a, b);
  return sum;
}

int cost(const uint8_t *a, const uint8_t *b, int stride) { return 3 * sad_block(a, b, stride); }
