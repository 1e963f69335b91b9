//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
void prefix_sum(int *restrict out, const int *restrict in, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) { //@ -vectorize:recurrence says:running says:`sum`
    sum += in[i];
    out[i] = sum;
  }
}

int compact(int *restrict out, const int *restrict in, int n) {
  int kept = 0;
  for (int i = 0; i < n; i++) //@ -vectorize:recurrence says:`kept` says:advances
    if (in[i] > 0)
      out[kept++] = in[i];
  return kept;
}

void one_pole(float *restrict out, const float *restrict in, float k, int n) {
  float z = 0;
  for (int i = 0; i < n; i++) //@ -vectorize:recurrence says:`z`
    out[i] = z = z * k + in[i];
}

struct biquad { float a1, a2, y1, y2; };
void biquad(struct biquad *restrict f, float *restrict x, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:recurrence says:f->y
    float y = x[i] - f->a1 * f->y1 - f->a2 * f->y2;
    f->y2 = f->y1;
    f->y1 = y;
    x[i] = y;
  }
}

float peak(const float *a, int n) {
  float top = 0;
  for (int i = 0; i < n; i++) //@ -vectorize:fp-reorder says:maximum says:`top`
    if (a[i] > top)
      top = a[i];
  return top;
}

double product(const double *a, int n) {
  double p = 1;
  for (int i = 0; i < n; i++) //@ -vectorize:fp-reorder says:product says:`p`
    p *= a[i];
  return p;
}

void phase(float *restrict out, float step, int n) {
  float at = 0;
  for (int i = 0; i < n; i++, at += step) //@ -vectorize:fp-reorder says:`at`
    out[i] = at;
}

void row_sum(float *restrict sums, const float *restrict m, int r, int n) {
  for (int c = 0; c < n; c++) //@ -vectorize:fp-reorder says:sums[r]
    sums[r] += m[c];
}

const int *smallest(const int *a, int n) {
  const int *where = a;
  int low = *a;
  for (int i = 0; i < n; i++) //@ -vectorize:recurrence says:minimum says:`low`
    if (a[i] < low)
      low = a[i], where = a + i;
  return where;
}

void state_in_memory(struct biquad *f, float *x, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:recurrence says:f->y1
    f->y1 = f->y1 * f->a1 + x[i];
    x[i] = f->y1 * 2;
  }
}
