//@ flags: -O2 -mllvm -enable-unroll-and-jam
//@ clang: 15 19 22
void rows(int *restrict out, const int *restrict in, unsigned n) {
#pragma unroll_and_jam(4)
  for (unsigned r = 0; r < 64; r++) { //@ +unroll-and-jam:factor=4 hint:unroll_and_jam=honored
    int sum = 0;
    for (unsigned c = 0; c < 1000; c++) //@ hint:none
      sum += in[c] * r;
    out[r] = sum;
  }
}
