// Shapes that the rewrites were built for: the test cases and the examples in the docs.
#include "kernel.h"
#include <math.h>

float dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}
CALL(dot, d->result = dot(d->x, d->y, d->n))

void roots(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = sqrtf(in[i]);
}
CALL(roots, roots(d->out, d->positive, d->n))

void logs(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = logf(in[i]);
}
CALL(logs, logs(d->out, d->positive, d->n))

struct text { unsigned char *bytes; int size; };
void flip_case(struct text *t) {
  for (int c = 0; c < t->size; c++)
    t->bytes[c] ^= 0x20;
}
CALL(flip_case, flip_case(&(struct text){d->pixel_out, d->n}))

void lookup(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++)
    out[i] = table[index[i]] * 2;
}
CALL(lookup, lookup(d->out, d->x, d->indexes, d->n))

int loudest(const short *level, int n) {
  int best = -32768, at = -1;
  for (int k = 0; k < n; k++)
    if (level[k] > best) {
      best = level[k];
      at = k;
    }
  return at;
}
CALL(loudest, d->result = loudest(d->pcm, d->n))

void slashes(char *path, int n) {
  for (int k = 0; k < n; k++)
    if (path[k] == 7)
      path[k] = '/';
}
CALL(slashes, slashes((char *)d->pixel_out, d->n))

void brighten(unsigned char **rows, int height, int width) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      rows[y][x] += 9;
}
CALL(brighten, brighten((unsigned char *[]){d->pixel_out, d->pixel_out + d->n}, 2, d->n))

enum { SIDE = 256 };
void integrate_down(float image[restrict SIDE][SIDE]) {
  for (int x = 0; x < SIDE; x++)
    for (int y = 1; y < SIDE; y++)
      image[y][x] += image[y - 1][x];
}
CALL(integrate_down, integrate_down((void *)d->out))

void fir(float *restrict out, const float *restrict in, const float *restrict taps, int n, int count) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < count; k++)
      sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}
CALL(fir, fir(d->out, d->x, d->y, d->n, d->side))

void product(float *restrict c, const float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}
CALL(product, product(d->out, d->x, d->y, d->side))

void smooth(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) {
    int left = i > 0 ? i - 1 : 0, right = i < n - 1 ? i + 1 : n - 1;
    out[i] = in[left] + 2 * in[i] + in[right];
  }
}
CALL(smooth, smooth(d->out, d->x, d->n))

void edges(float *restrict length, const float *restrict corner, int n) {
  int previous = n - 1;
  for (int i = 0; i < n; i++) {
    length[i] = corner[i] - corner[previous];
    previous = i;
  }
}
CALL(edges, edges(d->out, d->x, d->n))

void tremolo(float *restrict samples, const float *restrict table, unsigned frames, unsigned phase) {
  for (unsigned f = 0; f < frames; f++)
    samples[f] *= table[(phase + f) & 255];
}
CALL(tremolo, tremolo(d->out, d->positive, d->n, d->indexes[0]))

void delayed(float *restrict wet, float *restrict line, const float *restrict dry, int n) {
  for (int i = 1; i < n; i++) {
    wet[i] = line[i - 1] * 0.5f;
    line[i] = dry[i] + line[i + 1];
  }
}
CALL(delayed, delayed(d->out, d->out2, d->x, d->n))

void look_ahead(float *restrict level, float *restrict slope, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) {
    level[i] = in[i] * slope[i];
    slope[i] = level[i] - level[i + 1];
  }
}
CALL(look_ahead, look_ahead(d->out, d->out2, d->x, d->n))

int quietest(const float *level, int n) {
  int at = 0;
  float least = INFINITY;
  for (int i = 0; i < n; i++)
    if (level[i] < least) {
      least = level[i];
      at = i;
    }
  return at;
}
CALL(quietest, d->result = quietest(d->x, d->n))

int spread(const int *a, int n) {
  int lo = a[0], hi = a[0];
  for (int i = 1; i < n; i++) {
    if (a[i] < lo)
      lo = a[i];
    else if (a[i] > hi)
      hi = a[i];
  }
  return hi - lo;
}
CALL(spread, d->result = spread(d->ints, d->n))

size_t find(const int *a, size_t n, int wanted) {
  for (size_t i = 0; i < n; i++)
    if (a[i] == wanted)
      return i;
  return n;
}
CALL(find, d->result = find(d->ints, d->n, d->ints[d->n - 1]))

void total(int *sum, const int *a, int n) {
  for (int i = 0; i < n; i++)
    *sum += a[i] & 1;
}
CALL(total, total(d->int_out, d->ints, d->n))

void cells(int *restrict cell, const float *restrict x, int n) {
  for (int i = 0; i < n; i++)
    cell[i] = (int)floor(x[i] * 100.0f);
}
CALL(cells, cells(d->int_out, d->x, d->n))

void third(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] / 3.0 + 0.1;
}
CALL(third, third(d->out, d->x, d->n))

void column_sums(float *restrict sums, const float *restrict m, int rows, int columns) {
  for (int c = 0; c < columns; c++) {
    sums[c] = 0;
    for (int r = 0; r < rows; r++)
      sums[c] += m[r * columns + c];
  }
}
CALL(column_sums, column_sums(d->out, d->x, d->side, d->side))
