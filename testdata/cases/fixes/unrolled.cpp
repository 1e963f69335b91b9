//@ flags: -O2 -march=x86-64-v3 -std=c++20
// Fully unrolled, and all scalar.
void shift(int *bins, const int &bias) {
  for (int k = 0; k < 16; ++k) //@ fix:simd same
    bins[k] += bias;
}

// It points into itself, as a short string does, whatever its name.
struct Small {
  unsigned char *first, *last, room[16];
  unsigned long size() const { return last - first; }
  unsigned char &operator[](unsigned long i) { return first[i]; }
};
void raise(Small &bytes) {
  for (unsigned long i = 0; i < bytes.size(); i++) //@ never:restrict
    bytes[i] += 2;
}

#ifdef RUN
#include "run.h"
static int bins[16];
int main() { shift(bins, 5); SHOW(bins); }
#endif
