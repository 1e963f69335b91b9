void gain(float *v, float by, int n) {
  for (int i = 0; i < n; i++)
    v[i] *= by;
}
