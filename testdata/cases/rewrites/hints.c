//@ flags: -O2 -march=x86-64-v3 -fopenmp
void use(int);

void add(float *a, const float *b, int height, int width) {
#pragma omp simd
  for (int y = 0; y < height; y++) //@ offers:omp
    for (int x = 0; x < width; x++)
      a[y * width + x] += b[x];
}

// The rows are independent, and the columns are not.
void prefix(float *a, int height, int width) {
#pragma omp simd
  for (int y = 0; y < height; y++) //@ never:omp
    for (int x = 1; x < width; x++)
      a[y * width + x] += a[y * width + x - 1];
}

void bounded(int n) {
#pragma clang loop unroll(full)
  for (int i = 0; i < n && i < 12; i++) //@ offers:unroll_count(12)
    use(i);
}

void shared(unsigned char *out, const unsigned char *in, int height, int width) {
#pragma omp parallel for
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) //@ fix:vectorize offers:firstprivate
      out[y * width + x] = in[y * width + x] + 1;
}

// One thread sets the pointer for all.
void published(unsigned char *out, unsigned char *other, int n) {
#pragma omp parallel
  {
#pragma omp single
    out = other;
#pragma omp for
    for (int i = 0; i < n; i++) //@ never:firstprivate(out never:out)
      out[i] += 3;
  }
}

struct image {
  unsigned char **rows;
  int width, height;
};

void up_filter(struct image *out, const struct image *in) {
  for (int y = 1; y < out->height; y++)
    for (int x = 0; x < out->width; x++) //@ fix:vectorize offers:previous_row
      out->rows[y][x] = in->rows[y][x] - in->rows[y - 1][x];
}
