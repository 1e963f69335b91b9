//@ flags: -O2 -march=x86-64-v3
#include <vector>

void invert(std::vector<unsigned char> &px) {
  for (std::size_t i = 0; i < px.size(); i++) //@ -vectorize:may-alias says:px.size()
    px[i] ^= 255;
}

void chain(std::vector<int> &v) {
  for (std::size_t i = 1; i < v.size(); i++) //@ -vectorize:dependence says:v[i]
    v[i] *= v[i - 1];
}

struct Shaper { virtual float shape(float); };
void apply(Shaper &s, std::vector<float> &v) {
  for (float &x : v) //@ -vectorize:call says:shape
    x = s.shape(x);
}
