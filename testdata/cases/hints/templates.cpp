//@ flags: -O2 -mavx2
//@ clang: 15 19 22
void consume(int);

template <int N> void repeat(int n) {
#pragma unroll N
  for (int i = 0; i < n; i++) //@ +unroll:factor=2 +unroll:factor=3 hint:unroll=honored
    consume(i);
}
template void repeat<2>(int);
template void repeat<3>(int);

struct Samples {
  int *first, *last;
  int *begin() { return first; }
  int *end() { return last; }
};

void halve(Samples samples) {
  [&] {
#pragma clang loop vectorize_width(4)
    for (int &sample : samples) //@ +vectorize:width=4 hint:vectorize_width=honored
      sample /= 2;
  }();
}
