#define PRAGMA(text) _Pragma(#text)
#define WIDTH(n) PRAGMA(clang loop vectorize_width(n))
#define INDEPENDENT _Pragma("GCC ivdep")
#define EACH_CELL(r, c, n) for (int r = 0; r < n; r++) PRAGMA(unroll 2) for (int c = 0; c < n; c++)

static inline void in_header(int *restrict v, int n) {
#pragma clang loop interleave_count(2)
  for (int i = 0; i < n; i++) //@ hint:interleave_count=honored
    v[i] -= i;
}
