//@ flags: -O2 -march=x86-64-v3 -ffp-contract=off
//@ clang: 22
//@ gcc: 12
typedef float word32;
typedef float word16;
#define MAC(c, a, b) ((c) + (a) * (b))

void cross_correlate(const word16 *x, const word16 *y, word32 *corr, int length, int pitches)
{
   int i, j;
   word32 sum;
   for (i=0;i<pitches;i++)
   {
      sum = 0;
      /* The inner product. */
      for (j=0;j<length;j++) //@ offers:corr[i] bit-exact
         sum = MAC(sum, x[j], y[i+j]);
      corr[i] = sum;
   }
}

void by_columns(float *__restrict y, const float *__restrict m, const float *__restrict x, int rows, int columns)
{
	int r;
	for (r = 0; r < rows; r++) {
		int c;
		double total;
		total = y[r];
		for (c = 0; c < columns; c++) //@ offers:total[r bit-exact
			total += m[c * rows + r] * x[c];
		y[r] = (float)total;
	}
}

void through_rows(float **c, float **a, float **b, int n)
{
  int i, j, k;
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) /* columns */
      for (k = 0; k < n; k++) //@ fix:vectorize bit-exact
        c[i][j] += a[i][k] * b[k][j];
}

#ifdef RUN
#include "run.h"
static float a[2100], b[2100], c[2100], *as[40], *bs[40], *cs[40];
int main(void) {
  FILL(a); FILL(b);
  for (int i = 0; i < 40; i++)
    as[i] = a + 40 * i, bs[i] = b + 40 * i, cs[i] = c + 40 * i;
  SIZES(cross_correlate(a, b, c, n % 37, n); SHOW(c));
  SIZES(FILL(c); by_columns(c, a, b, n, 2); by_columns(c, a, b, n % 40, n % 50); SHOW(c));
  SIZES(FILL(c); through_rows(cs, as, bs, n % 40); SHOW(c));
}
#endif
