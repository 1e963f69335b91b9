//@ flags: -O2
void consume(int);

void slips(int *restrict v, int n) {
#pragma unrol 4
  for (int i = 0; i < n; i++) //@ warn:unknown-hint hint:none
    consume(i);
#pragma loop unroll(disable)
  for (int i = 0; i < n; i++) //@ warn:unknown-hint
    consume(i);
#pragma gcc unroll 2
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++) //@ warn:unknown-hint hint:vectorize=honored
    v[i] += i;
#pragma GCC diagnostic ignored "-Wunused"
  for (int i = 0; i < n; i++) //@ warn:none hint:none
    v[i] *= i;
#pragma omp simd
  for (int i = 0; i < n; i++) //@ +vectorize hint:simd=ignored
    v[i] ^= i;
}
