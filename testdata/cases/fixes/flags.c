//@ flags: -O2 --target=x86_64-linux-gnu -fno-strict-aliasing -fno-math-errno
float floorf(float);

void whole(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:-march=x86-64-v2
    out[i] = floorf(in[i]);
}

struct row { float *cells; int count; };
void halve(struct row *r) {
  for (int i = 0; i < r->count; i++) //@ fix:vectorize offers:-fstrict-aliasing
    r->cells[i] *= 0.5f;
}

// Only a test that is compiled counts, wherever it is in the file and however it is spelled.
#define IS_MISSING(x) ((x) != (x))
int missing(float x) { return IS_MISSING(x); }
float peak(const float *v, int n) {
  float top = 0;
  for (int i = 0; i < n; i++) //@ never:-fno-honor-nans
    top = v[i] > top ? v[i] : top;
  return top;
}
