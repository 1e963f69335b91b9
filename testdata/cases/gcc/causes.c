//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3
// GCC has a few phrases for many causes. Each is told in the source's terms.
#include <math.h>

void comb(float *line, int n) {
  for (int i = 1; i < n; i++) //@ -vectorize:dependence says:line[i]
    line[i] += 0.5f * line[i - 1];
}

void histogram(int *restrict bins, const unsigned char *restrict px, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:dependence says:bins[px[i]]
    bins[px[i]]++;
}

struct text { unsigned char *bytes; int size; };
void flip_all(struct text *t) {
  for (int c = 0; c < t->size; c++) //@ -vectorize:may-alias says:t->size
    t->bytes[c] ^= 0x20;
}

void flip_some(struct text *t, int n) {
  for (int c = 0; c < n; c++) //@ -vectorize:may-alias shows:may_change_t->bytes
    t->bytes[c] ^= 0x20;
}

void lookup(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:table[index[i]]
    out[i] = table[index[i]];
}

void total(int *sum, const int *a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:*sum
    *sum += a[i];
}

float peak(const float *a, int n) {
  float top = 0;
  for (int i = 0; i < n; i++) //@ -vectorize:fp-reorder says:top
    top = a[i] > top ? a[i] : top;
  return top;
}

unsigned hash(const unsigned *word, int n) {
  unsigned state = 17;
  for (int k = 0; k < n; k++) //@ -vectorize:recurrence says:state
    state = state * 31 + word[k];
  return state;
}

int quantize(int);
__attribute__((noinline)) static int round_up(int x) { return quantize(x) + 1; }
void calls(int *restrict v, float *restrict w, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call shows:quantize,_which_is_not_defined
    v[i] = quantize(v[i]);
  for (int i = 0; i < n; i++) //@ -vectorize:call says:noinline
    v[i] = round_up(v[i]);
  for (int i = 0; i < n; i++) //@ -vectorize:call says:errno
    w[i] = sqrtf(w[i]);
  for (int i = 0; i < n; i++) //@ -vectorize:call says:libmvec
    w[i] = logf(w[i]);
}

void upper(char *s) {
  for (; *s; s++) //@ -vectorize:uncountable says:*s
    *s &= 0x5f;
}

void poll(volatile int *port, int *restrict out, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:unsupported-operation says:volatile
    out[i] = *port;
}

void divide(long *restrict v, long by, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:unsupported-operation says:division lacks:stmt
    v[i] = v[i] / by;
}

void positive(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:control-flow says:-fno-trapping-math
    if (b[i] > 0)
      a[i] = b[i] * 3;
}

void brighten(float *restrict px, int rows, int columns) {
  for (int r = 0; r < rows; r++) //@ -vectorize:outer-loop
    for (int c = 0; c < columns; c++) //@ +vectorize:width=8
      px[r * columns + c] *= 2;
}

void runs(unsigned char *restrict out, const int *restrict length) {
  for (int i = 0, k = 0; i < 64; i++) //@ -vectorize:call says:inner
    for (int j = 0; j < length[i]; j++) //@ +idiom:call=memset
      out[k++] = (unsigned char)(i + 1);
}

static inline void scale_row(float *row, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize
    row[i] *= 3;
}
void scale_rows(float **rows, int count, int n) {
  for (int r = 0; r < count; r++) //@ -vectorize:outer-loop says:scale_row
    scale_row(rows[r], n);
}

// GCC makes one cycle of these two loops. Neither is gone.
int skip(const float *p, int j) {
  int i = 1;
  for (;;) { //@ !delete
    for (;; ++i) //@ !delete
      if (!(p[i] < p[0]))
        break;
    if (i >= j)
      return i;
    ++i, --j;
  }
}

// No flag would give this one a vector form.
float fmodf(float, float);
void wrap_phase(float *phase, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:fmodf lacks:-ffast-math
    phase[i] = fmodf(phase[i], 3.0f);
}
