//@ flags: -O2 -march=x86-64-v3 -fopenmp
struct text { char *bytes; int size; };

float total(const float *v, int n) {
  float sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) //@ -vectorize:fp-reorder says:`sum` fix:vectorize offers:simd never:loop same
    sum += v[i];
  return sum;
}

// `simd` would need a reduction of `part`, which a `for` may not have of a thread's own variable.
float by_parts(const float *v, int n) {
  float sum = 0;
#pragma omp parallel
  {
    float part = 0;
#pragma omp for
    for (int i = 0; i < n; i++) //@ says:`part` fix:vectorize never:simd same
      part += v[i];
#pragma omp atomic
    sum += part;
  }
  return sum;
}

// Nor may a macro or a thread's own element hide such a variable.
#define ADD(to, x) to += x
void hidden(const float *restrict v, float *restrict parts, int n, int thread) {
  float part = 0;
#pragma omp for
  for (int i = 0; i < n; i++) { //@ -vectorize:fp-reorder never:simd
    ADD(part, v[i]);
  }
#pragma omp for
  for (int i = 0; i < n; i++) //@ never:simd
    parts[thread] += v[i];
  parts[0] += part;
}

void next(char *out, const char *in, int n) {
#pragma omp parallel for default(none) shared(out, in, n) // The stores may reach the shared pointers.
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias fix:vectorize offers:firstprivate same
    out[i] = in[i] + 1;
}

void flip(struct text *t) {
#pragma omp parallel for default(none) shared(t) schedule(dynamic, 64)
  for (int i = 0; i < t->size; i++) //@ fix:vectorize offers:firstprivate(bytes) same
    t->bytes[i] ^= 32;
}

void flip_all(struct text *t, int n) {
#pragma omp parallel for
  for (int k = 0; k < n; k++)
    for (int i = 0; i < t[k].size; i++) //@ says:t[k].size fix:vectorize same
      t[k].bytes[i] ^= 32;
}

void in_tasks(char *out, const char *in, int n) {
#pragma omp taskloop shared(out, in)
  for (int i = 0; i < n; i++) //@ says:`in` fix:vectorize offers:firstprivate same
    out[i] += in[i];
}

void add(float *out, const float *in, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ offers:simd same
    out[i] += in[i];
}

void pick(float *restrict out, const float *restrict in, int n, int step) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ never:loop same
    out[i] = in[i * step];
}

// No fix may take the threads, or a clause that they need.
void wrong(float *v, int n) {
#pragma omp for simd simdlen(8) schedule(static)
  for (int i = 0; i < n; i++) //@ warn:wrong-code fix:vectorize
    v[i + 2] = v[i] * 3;
}

#ifdef RUN
#include "run.h"
static float x[2000], y[1000];
static char a[1000], b[1000];
int main(void) {
  FILL(x);
  FILL(a);
  SIZES(printf("%g %g\n", total(x, n), by_parts(x, n)), next(b, a, n), flip(&(struct text){a, n}), in_tasks(b, a, n));
  SIZES(flip_all((struct text[]){{a, n}, {b, n / 2}}, 2), pick(y, x, n, 2), add(y, x, n));
  SHOW(a);
  SHOW(b);
  SHOW(y);
}
#endif
