//@ flags: -O2 -march=x86-64-v3
//@ clang: 19 22
//@ not-on-23: its vector body of `narrow` needs 24 iterations.
// The optimizer folds the vectorizer's checks into one another, and into the source's own tests.

// The first test and the least count are one switch.
unsigned switched(unsigned *restrict a, const unsigned *restrict b, unsigned long n) {
  unsigned sum = 0;
#pragma clang loop vectorize(enable)
  for (unsigned long i = 0;; i++) { //@ +vectorize:minTrip=3
    a[i + 2] = a[i] * 3 + b[i];
    if (i >= n)
      break;
    sum ^= i;
  }
  return sum;
}

// The test that `i - s` does not pass 0 differs from the count only by `s` on both sides.
void skipped(unsigned *restrict a, const unsigned *restrict b, unsigned n, unsigned s) {
#pragma clang loop vectorize_width(8) interleave_count(1)
  for (unsigned i = 0; i < n - 1; i++) //@ shows:does_not_wrap
    if (b[i] & 16)
      a[i - s] = a[i] * 3 + b[i];
}

// The count is computed with a sign-extended truth value.
void down(unsigned *restrict a, const unsigned *restrict b, int n, int s) {
#pragma clang loop vectorize(enable)
  for (short i = n; i > 0; i--) //@ +vectorize:minTrip=32 lacks:!=
    a[(i + s) & 255] = b[i] * 3;
}

// The count is computed in 16 bits.
void narrow(unsigned *a, const unsigned *b, short n, int s) {
  for (int i = 0;; i++) { //@ +vectorize:minTrip=16
    if (i & 1)
      a[i] = b[i] + b[i + s + 2];
    if (i >= n)
      break;
  }
}

// Only iterations that are left to scalar code meet.
void meets_late(unsigned *v) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(2)
  for (int i = 300; i > 0; i--) //@ +vectorize warn:none
    v[i] += v[2];
}

void meets_in_time(unsigned *v) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(2)
  for (int i = 300; i > 0; i--) //@ warn:wrong-code
    v[i] += v[10];
}

// Each lane loads and stores before the next one does.
void lane_after_lane(unsigned *v, unsigned n) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(2)
  for (unsigned i = 2; i < n; i++) //@ +vectorize lacks:wrong
    if (i % 3 == 0)
      v[2 * i + 7] = v[2 * i + 1] * 3 + 1;
}
