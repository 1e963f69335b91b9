//@ flags: -O2 -mavx2
void after_vectorizing(int *restrict v, int n) {
#pragma clang loop vectorize_width(4) unroll_count(2)
  for (int i = 0; i < n; i++) //@ hint:vectorize_width=honored hint:unroll_count=honored metadata:llvm.loop.vectorize.followup_all
    v[i] += i;
}

void scalar(int *restrict v, int n) {
#pragma clang loop vectorize(disable) unroll_count(8)
  for (int i = 0; i < n; i++) //@ +unroll:factor=8 hint:vectorize=honored hint:unroll_count=honored
    v[i] += i;
}
