//@ flags: -O2
// A fix is left out if another is better in every way.

// Splitting the loop first would only add an array.
int loudest(const float *x, int n) {
  float best = 0;
  int at = 0;
  for (int i = 0; i < n; i++) { //@ fix:vectorize offers:found never:BLOCK
    float power = x[i] * x[i] + x[i + n] * x[i + n];
    if (power > best) {
      best = power;
      at = i;
    }
  }
  return at;
}

// A hint would round differently, and gain only for a matrix of one column.
void column_sums(float *restrict sums, const float *restrict m, int width, int height) {
  for (int x = 0; x < width; x++) {
    float sum = 0;
    for (int y = 0; y < height; y++) //@ fix:vectorize never:pragma
      sum += m[y * width + x];
    sums[x] = sum;
  }
}
