// Classic loop patterns, one loop in each function. After `want:` stands a part
// of the title of each fix that must be offered, or `none`. driver.c runs them.
#include <stddef.h>
float sqrtf(float), logf(float), sinf(float), expf(float), fabsf(float), fmaxf(float, float);

// Reductions.

float sum(const float *a, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) // want: vectorize(enable) | reassociate
    s += a[i];
  return s;
}

double dot(const double *a, const double *b, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) { // want: vectorize(enable) | reassociate
    s += a[i] * b[i];
  }
  return s;
}

float product(const float *a, int n) {
  float p = 1;
  for (int i = 0; i < n; i++) p *= 1 + a[i] / 64; // want: vectorize(enable) | reassociate
  return p;
}

float variance(const float *a, int n) {
  float s = 0, squares = 0;
  for (int i = 0; i < n; i++) { // want: vectorize(enable)
    s += a[i];
    squares += a[i] * a[i];
  }
  return squares - s * s / 1024;
}

float largest(const float *a, int n) {
  float m = 0;
  for (int i = 0; i < n; i++) // want: fmaxf
    if (a[i] > m) m = a[i];
  return m;
}

double smallest(const double *a, int n) {
  double m = 9;
  for (int i = 0; i < n; i++) // want: fmin
    m = m < a[i] ? m : a[i];
  return m;
}

float peak(const float *a, int n) {
  float m = 0;
  for (int i = 0; i < n; i++) { // want: fmaxf
    float x = fabsf(a[i] - 1);
    if (m < x) {
      m = x;
    }
  }
  return m;
}

void sum_into(float *total, const float *a, int n) {
  for (int i = 0; i < n; i++) // want: vectorize(enable)
    *total += a[i];
}

void count_into(int *total, const int *a, int n) {
  for (int i = 0; i < n; i++) // want: `restrict` to `total`
    *total += a[i];
}

float kahan(const float *a, int n) {
  float s = 0, lost = 0;
  for (int i = 0; i < n; i++) { // want: none
    float y = a[i] - lost, t = s + y;
    lost = (t - s) - y;
    s = t;
  }
  return s;
}

// Conditionals.

float sum_above(const float *a, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) // want: float_control
    if (a[i] > 1) s += a[i];
  return s;
}

void clip(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // want: no overlap checks
    out[i] = in[i] > 1 ? 1 : in[i];
}

void root_above(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) // want: -fno-math-errno
    out[i] = in[i] > 1 ? sqrtf(in[i]) : in[i];
}

int pack(int *restrict out, const int *restrict in, int n) {
  int k = 0;
  for (int i = 0; i < n; i++) // want: none
    if (in[i] & 1) out[k++] = in[i];
  return k;
}

int find(const int *a, int n) {
  for (int i = 0; i < n; i++) // want: Search in blocks
    if (a[i] == 77) return i;
  return -1;
}

// Strides.

void channel(float *restrict out, const float *restrict in, int channels, int n) {
  for (int i = 0; i < n; i++) // want: channels == 2
    out[i] = in[i * channels] * 0.5f;
}

void scale_every(float *a, int step, int n) {
  for (int i = 0; i < n; i++) // want: step == 2
    a[i * step] = a[i * step] / 3;
}

float sum_even(const float *a, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) // want: vectorize(enable)
    s += a[2 * i];
  return s;
}

void interleave(int *out, const int *left, const int *right, int n) {
  for (int i = 0; i < n; i++) { // want: `restrict` to `out` →
    out[2 * i] = left[i];
    out[2 * i + 1] = right[i];
  }
}

void reverse(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // want: no overlap checks
    out[i] = in[n - 1 - i];
}

// Indirection.

void gather(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++) // want: `restrict` to `out` →
    out[i] = table[index[i]] / 3;
}

float sparse_dot(const float *a, const float *x, const int *column, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) // want: vectorize(enable)
    s += a[i] * x[column[i]];
  return s;
}

void scatter(float *out, const float *in, const int *index, int n) {
  for (int i = 0; i < n; i++) // want: `restrict` to `out`
    out[index[i]] = 1 / (in[i] * in[i] + 3) / (in[i] + 1);
}

void histogram(int *bins, const int *index, int n) {
  for (int i = 0; i < n; i++) // want: none
    bins[index[i] & 7]++;
}

struct tables { float *out, *table; int *index; };

void gather_members(const struct tables *t, int n) {
  for (int i = 0; i < n; i++) // want: assume_safety
    t->out[i] = t->table[t->index[i]] / 3;
}

// Values in memory.

struct text { unsigned char *bytes; int size; };

void flip_case(struct text *t) {
  for (int c = 0; c < t->size; c++) // want: `t->size` and `t->bytes` into locals | `restrict` to `t`
    t->bytes[c] ^= 0x20;
}

void add_up_to(int *a, const int *count) {
  if (a)
    for (int i = 0; i < *count; i++) // want: `*count` into a local | `restrict` to `a`
      a[i] += 3;
  else
    a = NULL;
}

int length;

void fill_global(int *a) {
  for (int i = 0; i < length; i++) // want: `length` into a local
    a[i] = 5 * i;
}

void shrink(struct text *t) {
  for (int c = 0; c < t->size; c++) // want: none
    t->size -= t->bytes[c] & 1;
}

void in_place(float *out, const float *table, const int *index, int n) {
  if (!table) table = out;
  for (int i = 0; i < n; i++) // want: none
    out[i] = table[index[i]] / 3;
}

// Induction variables.

void ramp(float *out, float step, int n) {
  float x = 0;
  for (int i = 0; i < n; i++) { // want: vectorize(enable)
    out[i] = x;
    x += step;
  }
}

void triples(int *a, unsigned n) {
  for (unsigned i = 0; i < n; i += 3) { // want: `i` a `size_t`
    a[i] += (int)(i * 2654435761u >> 20);
    a[i + 1] *= 77;
    a[i + 2] *= 29;
  }
}

void narrow(int *a, int n) {
  unsigned short i;
  for (i = 0; i < n; i++) // want: `i` an `int`
    a[i] *= 3;
}

void walk(float *out, const float *in, const float *end) {
  while (in < end) // want: no overlap checks
    *out++ = *in++ * 2;
}

void decay(float *out, int n) {
  float x = 1;
  for (int i = 0; i < n; i++) { // want: none
    x = x * 0.9f + 0.5f;
    out[i] = x;
  }
}

// Calls.

void roots(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) // want: -fno-math-errno
    out[i] = sqrtf(in[i]);
}

float norms(const float *x, const float *y, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) // want: `-fno-math-errno`, and add
    s += sqrtf(x[i] * y[i]);
  return s;
}

void logs(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) // want: -fveclib=libmvec
    out[i] = logf(in[i]);
}

void damped(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) // want: -fveclib=libmvec
    out[i] = sinf(in[i]) * expf(-in[i]);
}

void rotate(_Complex float *restrict out, const _Complex float *a, const _Complex float *b, int n) {
  for (int i = 0; i < n; i++) // want: CX_LIMITED_RANGE
    out[i] = a[i] * b[i];
}

int visited;
__attribute__((noinline)) int visit(int x) { return visited += x; }

void visit_all(int *a, int n) {
  for (int i = 0; i < n; i++) // want: none
    a[i] = visit(a[i]);
}

// Dependences.

void prefix(int *a, int n) {
  for (int i = 1; i < n; i++) // want: none
    a[i] += a[i - 1];
}

void partial(float *a, const float *b, float *c, const float *d, int n) {
  for (int i = 0; i < n; i++) { // want: distribute(enable)
    a[i + 1] = a[i] + b[i];
    c[i] = 1 / d[i] / (d[i] + 1) / (d[i] + 2);
  }
}

void partial_light(int *a, const int *b, int *c, const int *d, int n) {
  for (int i = 0; i < n; i++) { // want: distribute(enable)
    a[i + 1] = a[i] + b[i];
    c[i] = d[i] * d[i] + 7;
  }
}

// Short loops.

void few(float *out, const float *in, int n) {
  for (int i = 0; i < (n & 15); i++) // want: vectorize_predicate
    out[i] = 1 / in[i];
}

// Hints.

void misspelled(int *a, int n) {
#pragma unrol 2
  for (int i = 1; i < n; i++) // want: #pragma unroll 2
    a[i] ^= a[i - 1] >> 1;
}

void odd_width(int *a, int n) {
#pragma clang loop vectorize_width(6)
  for (int i = 0; i < n; i++) // want: vectorize_width(4)
    a[i] += 9;
}

void hopeless(int *a, int n) {
#pragma clang loop vectorize(enable) unroll_count(2)
  for (int i = 1; i < n; i++) // want: Remove `vectorize(enable)` →
    a[i] += a[i - 1] * 3;
}
