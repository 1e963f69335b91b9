//@ gcc: 12 16
//@ flags: -O1 -march=x86-64-v3
void gain(float *restrict v, float by, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:-ftree-vectorize never:pragma
    v[i] *= by;
}
