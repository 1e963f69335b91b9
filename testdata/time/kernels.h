enum { SIZE = 1024 };

void scale(float *restrict out, const float *restrict in, int n);
void shift(float *restrict out, const float *restrict in, int n);
float smooth(const float *in, int n);

static inline float mix(float state, float x) {
  for (int k = 0; k < 3; k++) // inlined
    state = state * 0.5f + x;
  return state;
}
