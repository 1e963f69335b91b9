// Spends its time in the one loop of dsp.c that is vectorized.
void gain(float *restrict out, const float *restrict in, int n);
void notify(int sample) {}

static float in[1024], out[1024];

int main(void) {
  for (int i = 0; i < 3000000; i++)
    gain(out, in, 1024);
}
