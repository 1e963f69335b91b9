void scalable(int *restrict v, int n) {
#pragma clang loop vectorize_width(4, scalable)
  for (int i = 0; i < n; i++) v[i] += 3;
}
void fixed(int *restrict v, int n) {
#pragma clang loop vectorize_width(4, fixed) vectorize_predicate(disable)
  for (int i = 0; i < n; i++) v[i] += 3;
}
void whole(int *restrict v, int n) {
#pragma clang loop distribute(disable)
  for (int i = 0; i < n; i++) v[i] += 3;
}
