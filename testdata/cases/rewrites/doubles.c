//@ flags: -O2
#include <math.h>

void quantize(short *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize never:floor same
    out[i] = (short)floor(in[i] * 8 + 0.5);
}

void cells(int *restrict low, int *restrict high, const float *restrict x, int n) {
  for (int i = 0; i < n; i++) { //@ fix:vectorize same
    low[i] = (int)floorf(x[i]) * 2;
    high[i] = ceil(x[i]);
  }
}

void blend(float *restrict out, const float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize same
    out[i] = 0.25 * a[i] + 0.75 * fabs(b[i]);
}

// Its author asked for a double.
void on_purpose(float *restrict out, const float *restrict in, double gain, int n) {
  for (int i = 0; i < n; i++) //@ fix:none
    out[i] = in[i] * gain * 0.25 + 1.0;
}

// The constant would round up to 256.
void to_bytes(unsigned char *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ fix:none
    out[i] = in[i] * 255.99999999;
}

#ifdef RUN
#include "run.h"
static float a[1000], b[1000], out[1000];
static short level[1000];
static int low[1000], high[1000];
int main(void) {
  SIZES(FILL(a); FILL(b); blend(out, a, b, n); printf("%d\n", (int)out[n / 2]));
  for (int i = 0; i < 1000; i++) a[i] = (i - 500) / 16.0f;
  SIZES(quantize(level, a, n); SHOW(level); cells(low, high, a, n); SHOW(low); SHOW(high));
}
#endif
