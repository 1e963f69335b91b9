//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3
#include <algorithm>
#include <vector>

template <class T> T sum(const std::vector<T> &v) {
  T s = 0;
  for (auto x : v) //@ +vectorize@ints:width=8 +vectorize@shorts:width=16
    s += x;
  return s;
}
int ints(const std::vector<int> &v) { return sum(v); }
short shorts(const std::vector<short> &v) { return sum(v); }

void triple(std::vector<int> &v) {
  std::transform(v.begin(), v.end(), v.begin(), [](int x) { return x * 3; }); //@ +vectorize:width=8
}

void flip(std::vector<unsigned char> &v) {
  for (size_t i = 0; i < v.size(); i++) //@ -vectorize:may-alias says:v.size()
    v[i] ^= 3;
}

struct Track {
  int *samples;
  int next(int);
  void fill(int n);
};
void Track::fill(int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:Track::next says:defined
    samples[i] = next(i);
}

void brighten(std::vector<unsigned char> &pixels, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:data fix:vectorize offers:pixels.data()
    pixels[i] += 3;
}

void order(std::vector<int> &v) {
  std::sort(v.begin(), v.end()); //@ loops=1
}
