//@ flags: -O2
//@ clang: 15 19 22
#include <algorithm>
#include <numeric>
#include <vector>

template <class T> T sum(const T *p, int n) {
  T s = 0;
  for (int i = 0; i < n; i++) //@ loops=1 +vectorize@ints -vectorize@floats:fp-reorder shows:sum<int>:_vectorized shows:sum<float>:_not
    s += p[i];
  return s;
}
int ints(const int *p, int n) { return sum(p, n); }
float floats(const float *p, int n) { return sum(p, n); }

void gain(std::vector<float> &samples, float by) {
  for (float &sample : samples) //@ loops=1 +vectorize@gain
    sample *= by;
}

void triple(std::vector<int> &v) {
  std::transform(v.begin(), v.end(), v.begin(), [](int x) { return x * 3; }); //@ loops=1 +vectorize@triple
}

int total(const std::vector<int> &v) {
  return std::accumulate(v.begin(), v.end(), 0); //@ loops=1 +vectorize@total
}

void offset(int *p, int n) {
  auto add = [=](int k) {
    for (int i = 0; i < n; i++) //@ loops=1 +vectorize@offset
      p[i] += k;
  };
  add(1);
}
