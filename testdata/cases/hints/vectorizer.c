//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
void consume(int);

void enabled(int *restrict v, int n) {
#pragma clang loop vectorize(enable) interleave(enable)
  for (int i = 0; i < n; i++) //@ hint:vectorize=honored hint:interleave=honored metadata:llvm.loop.vectorize.enable
    v[i] += i;
}

void safe(int *v, const int *at, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++) //@ hint:vectorize=honored metadata:llvm.loop.parallel_accesses
    v[i] += at[i];
}

void off(int *restrict v, int n) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++) //@ !vectorize hint:vectorize=honored metadata:llvm.loop.vectorize.width
    v[i] += i;
#pragma clang loop vectorize_width(1) interleave_count(4)
  for (int i = 0; i < n; i++) //@ +interleave:count=4 hint:vectorize_width=honored hint:interleave_count=honored
    v[i] *= i;
#pragma clang loop interleave(disable)
  for (int i = 0; i < n; i++) //@ +vectorize:interleave=1 hint:interleave=honored
    v[i] ^= i;
}

void invalid(int *restrict v, int n) {
#pragma clang loop vectorize_width(3) interleave_count(32)
  for (int i = 0; i < n; i++) //@ +vectorize hint:vectorize_width=ignored hint:interleave_count=ignored
    v[i] += i;
#pragma clang loop vectorize_width(4, scalable)
  for (int i = 0; i < n; i++) //@ +vectorize:scalable=false hint:vectorize_width=ignored
    v[i] *= i;
#pragma clang loop vectorize_width(fixed)
  for (int i = 0; i < n; i++) //@ hint:vectorize_width=honored
    v[i] ^= i;
}

void too_wide(int *v, int n) {
#pragma clang loop vectorize_width(16)
  for (int i = 4; i < n; i++) //@ +vectorize:width=4 hint:vectorize_width=ignored
    v[i] += v[i - 4];
}

void refused(const int *v, int n) {
#pragma clang loop vectorize(enable) interleave_count(2)
  for (int i = 0; i < n; i++) //@ hint:vectorize=ignored hint:interleave_count=ignored
    consume(v[i]);
}

void tails(int *restrict v, int n) {
#pragma clang loop vectorize_predicate(enable)
  for (int i = 0; i < n; i++) //@ +vectorize:tail=masked hint:vectorize_predicate=honored
    v[i] += i;
#pragma clang loop vectorize_predicate(disable)
  for (int i = 0; i < n; i++) //@ hint:vectorize_predicate=honored
    v[i] *= i;
}

void replaced(char *v, int n) {
#pragma clang loop vectorize_width(32)
  for (int i = 0; i < n; i++) //@ +idiom hint:vectorize_width=ignored
    v[i] = 0;
}

static inline void scale(float *restrict v, int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) //@ hint:vectorize=partly
    v[i] *= 3;
}
void scale_pair(float *v) { scale(v, 2); }
void scale_all(float *v, int n) { scale(v, n); }
