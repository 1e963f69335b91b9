//@ flags: -O2 -mavx2
//@ clang: 15 19
void after_vectorizing(int *restrict v, int n) {
#pragma clang loop vectorize(enable) unroll_count(2)
  for (int i = 0; i < n; i++) //@ hides:copies hint:vectorize=honored hint:unroll_count=ignored
    v[i] += i;
}
