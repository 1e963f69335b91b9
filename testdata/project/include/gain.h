static inline void apply_gain(int *out, const int *in, int n, int step) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * step;
}
