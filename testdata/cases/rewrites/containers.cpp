//@ flags: -O2 -march=x86-64-v3 -std=c++17
#include <algorithm>
#include <cstdint>
#include <deque>
#include <numeric>
#include <vector>

using Bytes = std::vector<std::uint8_t>;

struct Image {
  std::vector<Bytes> rows;
  void brighten();
};

void Image::brighten() {
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) //@ fix:vectorize same offers:.data()
      rows[y][x] += 9;
  }
}

// The vector moves as it grows.
void repeat(Bytes &bytes, int n) {
  for (int i = 0; i < n; i++) //@ never:.data()
    bytes.push_back(bytes[i]);
}

void pieces(std::deque<std::uint8_t> &bytes, int n) {
  for (int i = 0; i < n; i++) //@ never:.data()
    bytes[i] ^= 1;
}

void neighbours(std::vector<float> &out, const std::vector<float> &in, int n) {
  for (int i = 0; i < n; ++i) //@ fix:vectorize same
    out[i] = in[std::max(i - 2, 0)] - in[std::min(i + 2, n - 1)];
}

float energy(const std::vector<float> &v) {
  return std::accumulate(v.begin(), v.end(), 0.f, [](float sum, float x) { return sum + x * x; }); //@ fix:vectorize same offers:reassociate
}

void copy_from(std::uint8_t *out, int n, const Bytes &table) {
  int at = 0;
  std::generate(out, out + n, [&] { return table[at++] + 1; }); //@ fix:vectorize same offers:table.data()
}

#ifdef RUN
#include "run.h"
static float a[1000];
static signed char b[1000];
int main() {
  FILL(a); FILL(b);
  SIZES(Image image{{Bytes(b, b + n), Bytes(), Bytes(3)}}; image.brighten(); printf("%d\n", std::accumulate(image.rows[0].begin(), image.rows[0].end(), 0)));
  SIZES(std::vector<float> in(a, a + n), out(n); neighbours(out, in, n); printf("%g\n", energy(out)));
  SIZES(Bytes table(b, b + n); copy_from((std::uint8_t *)b, n, table); SHOW(b));
}
#endif
