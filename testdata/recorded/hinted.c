void use(int);
void obeyed(int *restrict v, int n) {
#pragma clang loop vectorize_width(2) interleave_count(1)
  for (int i = 0; i < n; i++) v[i] += 3;
}
void waiting(int n) {
#pragma clang loop vectorize(enable) unroll_count(2)
  for (int i = 0; i < n; i++) use(i);
}
void lost(int n) {
#pragma clang loop unroll_count(2) pipeline(disable)
  for (int i = 0; i < n; i++) use(i);
}
void misspelled(int n) {
#pragma unrol 2
  for (int i = 0; i < n; i++) use(i);
}
