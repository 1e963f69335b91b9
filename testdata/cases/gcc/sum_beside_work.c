//@ gcc: 12 16
//@ flags: -O3
// The sum takes its lanes one by one, but the divisions share a vector.
double invert(double *restrict out, const double *in, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) { //@ +vectorize warn:none hides:no_gain
    out[i] = 1 / in[i];
    sum += in[i];
  }
  return sum;
}
