//@ flags: -O2 -std=c++17
#include <algorithm>
#include <vector>

// Its subscript is the vector's, and its data() skips a header.
struct Packet : std::vector<char> {
  char *data() { return vector::data() + 4; }
};

void scramble(Packet &p, int n) {
  for (int i = 0; i < n; i++) //@ never:.data()
    p[i] ^= 0x55;
}

void with_key(char *out, int n, Packet &p) {
  std::transform(out, out + n, out, [&](char x) { return x ^ p[0]; }); //@ never:.data()
}

struct Buffer : std::vector<char> {};

void inherited(Buffer &b, int n) {
  for (int i = 0; i < n; i++) //@ offers:b.data()
    b[i] ^= 0x55;
}

// The lambda's table is a copy, which it may write.
struct Coder {
  std::vector<char> table;
  void run(char *out, int n);
};

void Coder::run(char *out, int n) {
  int at = 0;
  std::generate(out, out + n, [*this, &at]() mutable { return ++table[at++]; }); //@ never:.data()
}
