//@ flags: -O2 -march=x86-64-v3 -std=c++20
#include <algorithm>
#include <numeric>
#include <valarray>
#include <vector>

using Floats = std::vector<float>;
using Ints = std::vector<int>;
float shape(float);

float dot(const Floats &p, const Floats &q) {
  return std::inner_product(p.begin(), p.end(), q.begin(), 0.0f); //@ loops=1 -vectorize:fp-reorder
}

auto extremes(const Ints &v) {
  return std::minmax_element(v.begin(), v.end()); //@ loops=1 -vectorize:recurrence
}

bool has(const Ints &v, int key) {
  return std::find(v.begin(), v.end(), key) != v.end(); //@ loops=1 -vectorize:early-exit says:v[…]
}

bool negative(const Ints &v) {
  return std::any_of(v.begin(), v.end(), [](int x) { return x < 0; }); //@ loops=1 -vectorize:early-exit says:`x
}

void twice(Floats &out, const Floats &in) {
  std::transform(in.begin(), in.end(), out.begin(), [](float x) { return x * 2; }); //@ loops=1 +vectorize
}

void repeat(float *v, int n, int times) {
  for (int t = 0; t < times; t++) //@ -vectorize:outer-loop says:`transform`
    std::transform(v, v + n, v, [](float x) { return x * 2; });
}

void shape_all(Floats &v) {
  std::for_each(v.begin(), v.end(), [](float &x) { x = shape(x); }); //@ loops=1 -vectorize:call says:shape
}

long positive(const Ints &v) {
  return std::ranges::count_if(v, [](int x) { return shape(x) > 0; }); //@ loops=1 -vectorize:call says:shape
}

void running(Ints &v) {
  std::partial_sum(v.begin(), v.end(), v.begin()); //@ loops=1 -vectorize:dependence|recurrence
}

void steps(Ints &in, Ints &out) {
  std::adjacent_difference(in.begin(), in.end(), out.begin()); //@ loops=1 +vectorize
}

void keep(Ints &in, Ints &out) {
  std::copy_if(in.begin(), in.end(), out.begin(), [](int x) { return x > 0; }); //@ loops=1 -vectorize:recurrence
}

void turn(Ints &v) {
  std::reverse(v.begin(), v.end()); //@ loops=1 +vectorize
}

// Its loops are in functions that are not inlined.
void order(Ints &v) {
  std::sort(v.begin(), v.end()); //@ loops=1 !vectorize
}

void order_by(Ints &v) {
  std::stable_sort(v.begin(), v.end(), [](int a, int b) { //@ loops=1
    int key = 0;
    for (int i = 0; i < a; i++) //@ -vectorize:call
      key += shape(i);
    return key < b;
  });
}

bool holds(const Ints &v, int key) {
  return std::binary_search(v.begin(), v.end(), key); //@ loops=1 -vectorize:uncountable
}

void square(std::valarray<float> &a, const std::valarray<float> &b) {
  a += b * b; //@ loops=1 +vectorize
}
