//@ flags: -O3 -march=x86-64-v3 -std=c++20
#include <algorithm>
#include <numeric>
#include <vector>

namespace low { int mark; }
namespace high { int mark; }
void between(float *__restrict v) {
  for (int i = low::mark; i < high::mark; i++) //@ lacks:(mark_-_mark
    v[i] = 1;
}

long alive(const std::vector<bool> &cells) {
  long total = 0;
  for (bool cell : cells) //@ says:vector<bool> lacks:__begin lacks:_M_
    total += cell;
  return total;
}

float mass(const std::vector<float> &parts) {
  return std::accumulate(parts.begin(), parts.end(), 0.0f); //@ -vectorize:fp-reorder lacks:__init
}

unsigned peak(const std::vector<unsigned> &level) {
  return *std::max_element(level.begin(), level.end()); //@ lacks:a_variable lacks:__gnu_cxx
}

struct Low { static int n; };
struct High { static int n; };
void statics(float *__restrict v) {
  for (int i = Low::n; i < High::n; i++) //@ +vectorize lacks:(n_-_n
    v[i] = i;
}

struct First { int n; };
struct Last { int n; };
struct Range : First, Last { void chase(int *v); };
void Range::chase(int *v) {
  for (int i = First::n; i < Last::n; i++) //@ -vectorize:may-alias says:Last::n
    v[i] = i;
}

struct Record { std::vector<char> name; };
Record kept;
void flip(Record &r, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:r.name[i] says:pointer
    r.name[i] ^= 32;
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:kept.name[i] says:pointer
    kept.name[i] ^= 32;
}

template <class F> void each(float *v, int n, F f) {
  for (int i = 0; i < n; i++) //@ shows:lambda_at_names.cpp lacks:/
    v[i] = f(v[i]);
}
float shape(float);
void both(float *v, int n) {
  each(v, n, [](float x) { return shape(x); });
  each(v, n, [](float x) { return x + 1; });
}
