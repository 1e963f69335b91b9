//@ gcc: 12 16
//@ flags: -O3
// Each call has its own cause. With the two swapped, neither would be found.
template <class F> inline void each(int n, F f) {
  for (int i = 0; i < n; i++) //@ -vectorize:call -vectorize:dependence says:emit
    f(i);
}
int v[1024];
void emit(int);
void both() {
  each(1024, [](int i) { emit(i); });
  each(1023, [](int i) { v[i + 1] = v[i] * 3; });
}
