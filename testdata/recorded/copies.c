static inline void scale(int *restrict v, int n) {
  for (int i = 0; i < n; i++) v[i] += 3;
}
void scale_some(int *restrict v, int n) { scale(v, n); }
void scale_three(int *restrict v) { scale(v, 3); }

void chain(int *v, long n) {
  for (long i = 1; i < n; i++) v[i] = v[i - 1] * v[i];
}

void clear(char *v, long n) {
  for (long i = 0; i < n; i++) v[i] = 0;
}

void use(int);
void again(int n) {
top:
  use(n);
  if (--n) goto top;
}

#define TWICE(n) for (int i = 0; i < n; i++) use(i); for (int j = 0; j < n; j++) use(-j);
void twins(int n) { TWICE(n) }
