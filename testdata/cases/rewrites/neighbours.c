//@ flags: -O2 -march=x86-64-v3 -ffp-contract=off
#define TIMES(a, b) ((a) * (b))
struct filter { const float *table; unsigned step; };

void four_taps(float *out, const struct filter *f, const float *in, int offset, int n) {
  float sum[4] = {0};
  for (int j = 0; j < n; j++) { //@ offers:table_at[3] same bit-exact
    const float x = in[j];
    sum[0] += TIMES(x, f->table[4 + (j + 1) * f->step - offset - 2]);
    sum[1] += TIMES(x, f->table[4 + (j + 1) * f->step - offset - 1]);
    sum[2] += TIMES(x, f->table[4 + (j + 1) * f->step - offset]);
    sum[3] += TIMES(x, f->table[4 + (j + 1) * f->step - offset + 1]);
  }
  *out = out[0] * sum[0] + out[1] * sum[1] + out[2] * sum[2] + out[3] * sum[3];
}

// The subscripts look alike, but `at` moves between them.
void moving(float *out, const float *table, unsigned step, int n) {
  float sum[4] = {0};
  for (int j = 0; j < n; j++) { //@ never:table_at same
    unsigned at = j * step;
    sum[0] += table[at];
    sum[1] += table[at + 1];
    at /= 2;
    sum[2] += table[at + 2];
    sum[3] += table[at + 3];
  }
  *out = out[0] * sum[0] + out[1] * sum[1] + out[2] * sum[2] + out[3] * sum[3];
}

// A vector loop would never run for two channels, and only cost its test.
void downmix(float *mono, const float *in, int channels, int frames) {
  for (int i = 0; i < frames; i++) {
    float sum = 0;
    for (int c = 0; c < channels; c++) //@ never:pragma
      sum += in[i * channels + c];
    mono[i] = sum;
  }
}

struct __attribute__((packed)) chunk { char tag; float table[4000]; };

// A `float *` into it would be misaligned.
void from_packed(float *out, const struct chunk *c, const float *in, unsigned step, int n) {
  float sum[4] = {0};
  for (int j = 0; j < n; j++) { //@ never:table_at
    sum[0] += in[j] * c->table[j * step];
    sum[1] += in[j] * c->table[j * step + 1];
    sum[2] += in[j] * c->table[j * step + 2];
    sum[3] += in[j] * c->table[j * step + 3];
  }
  *out = out[0] * sum[0] + out[1] * sum[1] + out[2] * sum[2] + out[3] * sum[3];
}

#ifdef RUN
#include "run.h"
static float table[3010], in[1000], out[4];
int main(void) {
  FILL(table);
  FILL(in);
  SIZES(FILL(out); four_taps(out, &(struct filter){table, 3}, in, 1, n); SHOW(out); moving(out, table, 3, n); SHOW(out));
}
#endif
