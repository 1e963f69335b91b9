//@ flags: -O2 -mavx2
//@ clang: 15 19 22
void consume(int);

void lost_in_lowering(int *restrict v, int n) {
#pragma clang loop unroll(full) vectorize_width(8)
  for (int i = 0; i < n; i++) //@ hint:unroll=ignored hint:vectorize_width=ignored
    v[i] += i;
#pragma clang loop unroll_count(4) pipeline(disable)
  for (int i = 0; i < n; i++) //@ hint:unroll_count=honored hint:pipeline=ignored
    consume(i);
}

void waits_for_the_vectorizer(int n) {
#pragma clang loop vectorize(enable) unroll_count(2)
  for (int i = 0; i < n; i++) //@ hint:vectorize=ignored hint:unroll_count=ignored metadata:llvm.loop.vectorize.followup_all
    consume(i);
}

void nothing_to_split(int *restrict v, int n) {
#pragma clang loop distribute(enable) vectorize_width(4)
  for (int i = 0; i < n; i++) //@ hint:distribute=ignored hint:vectorize_width=ignored
    v[i] += i;
}

void split(int *a, const int *b, int *c, const int *d, long n) {
#pragma clang loop distribute(enable)
  for (long i = 0; i < n; i++) { //@ +distribute hint:distribute=honored
    a[i + 1] = a[i] * b[i];
    c[i] = d[i] * 3;
  }
}

void no_pipeliner(int n) {
#pragma clang loop pipeline_initiation_interval(2)
  for (int i = 0; i < n; i++) //@ hint:pipeline_initiation_interval=ignored metadata:llvm.loop.pipeline.initiationinterval
    consume(i);
#pragma clang loop pipeline(disable) distribute(disable)
  for (int i = 0; i < n; i++) //@ hint:pipeline=honored hint:distribute=honored
    consume(i);
}
