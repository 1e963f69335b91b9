//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3
struct bus { int *sum; int frames; };
void mix(struct bus *bus, const int *in) {
  for (int i = 0; i < bus->frames; i++) //@ -vectorize:may-alias says:bus->frames fix:vectorize
    bus->sum[i] += in[i];
}

static inline void twice(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize@left:width=8,overlapChecks=true +vectorize@right
    out[i] = in[i] * 2;
}
void left(float *out, const float *in, int n) { twice(out, in, n); }
void right(float *out, const float *in, int n) { twice(out + 1, in, n); }

// GCC calls this vectorized, but adds the lanes one by one, in order.
float dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) //@ warn:scalarized
    sum += a[i] * b[i];
  return sum;
}

// GCC places this loop at its `while`.
void bump(int *v, int n) {
  int i = 0;
  do //@ +vectorize:width=8
    v[i] += 3;
  while (++i < n);
}

void hints(int *v, int n) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++) //@ +vectorize hint:vectorize=ignored
    v[i]++;
#pragma GCC unroll 4
  for (int i = 1; i < n; i++) //@ +unroll:factor=4 -vectorize:dependence|recurrence
    v[i] += v[i - 1];
}

void lift(unsigned char *restrict image, unsigned pitch, int y, int width) {
  for (int x = 0; x < width; x++) //@ !vectorize lacks:vectype says:pitch
    image[y * pitch + x] += 3;
}
