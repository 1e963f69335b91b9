//@ flags: -O2 -march=x86-64-v3 -fno-math-errno
//@ clang: 15 19 22
float expf(float);
float sqrtf(float);

float dot(const float *a, const float *b, int n) {
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ +vectorize warn:reorders-floats
    sum += a[i] * b[i];
  return sum;
}

float allowed(const float *a, int n) {
#pragma clang fp reassociate(on)
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    sum += a[i];
  return sum;
}

int integers(const int *a, int n) {
  int sum = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    sum += a[i];
  return sum;
}

void near(float *a, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++) //@ +vectorize warn:wrong-code
    a[i + 2] = a[i] * 3;
}

void far(float *a, int n) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(2)
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    a[i + 8] = a[i] * 3;
}

void descending(float *a, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = n; i > 0; i--) //@ +vectorize warn:wrong-code
    a[i] = a[i + 2] * 3;
}

void other_field(float *a, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 1; i < n; i++) //@ +vectorize
    a[2 * i] = a[2 * i - 1] * 3;
}

void stored_first(float *a, float *restrict b, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 2; i < n; i++) { //@ +vectorize warn:none
    a[i] = b[i] * 2;
    b[i] = a[i - 2];
  }
}

void exponent(float *restrict a, int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    a[i] = expf(a[i]);
}

void root(float *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize warn:none
    a[i] = sqrtf(a[i]);
}

void scatter(float *restrict out, const float *restrict in, const int *restrict to, int n) {
#pragma clang loop vectorize_width(8)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    out[to[i]] = in[i];
}

void divide(int *restrict a, const int *restrict b, int n) {
#pragma clang loop vectorize_width(8)
  for (int i = 0; i < n; i++) //@ +vectorize warn:scalarized
    a[i] /= b[i];
}

float short_sum(const float *a) {
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < 100; i++) //@ +vectorize:tail=remainder warn:reorders-floats
    sum += a[i];
  return sum;
}
