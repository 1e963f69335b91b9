#define THREE(c) _Pragma("clang loop unroll(full)") for (int c = 0; c < 3; c++)
#define ROWS_OF_THREE(v, n) for (int r = 0; r < n; r++) THREE(c) use(v[3 * r + c])
