//@ gcc: 12
//@ flags: -O3

// GCC places the choice that it makes of the comparison at the function's name.
void quantize(int *restrict q, const float *restrict x, int n, float step) {
  for (int i = 0; i < n; i++) { //@ -vectorize:unsupported-operation lacks:quantize
    double value = x[i] / step + 0.5;
    q[i] = (int)value - (value < (int)value);
  }
}
