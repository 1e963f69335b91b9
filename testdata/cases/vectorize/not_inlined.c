//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
#define MIX(x) x = x * x + ((x >> 3) ^ (x / 77 + x % 13));
#define MIX8(x) MIX(x) MIX(x) MIX(x) MIX(x) MIX(x) MIX(x) MIX(x) MIX(x)
#define LONG(x) MIX8(x) MIX8(x) MIX8(x) MIX8(x)
#define APPLY(f) void all_##f(int *restrict a, int n) { for (int i = 0; i < n; i++) a[i] = f(a[i]); }
void use(void *);

int large(int x) { LONG(x) return x; }
APPLY(large) //@ -vectorize:call says:judged

int large_varargs(int x, ...) { LONG(x) return x; }
APPLY(large_varargs) //@ says:judged

inline int only_inline(int x) { LONG(x) LONG(x) return x; }
APPLY(only_inline) //@ says:judged

int on_stack(int x) { char b[x]; use(b); return x; }
APPLY(on_stack) //@ says:variable-length

__attribute__((no_builtin)) int plain(int x) { return x + 1; }
APPLY(plain) //@ says:attributes

__attribute__((target("sha"))) int wider(int x) { return x + 1; }
APPLY(wider) //@ says:CPU

__attribute__((weak)) int replaceable(int x) { return x + 1; }
APPLY(replaceable) //@ says:weak

__attribute__((optnone)) int untouched(int x) { return x + 1; }
APPLY(untouched) //@ says:optnone

__attribute__((target_clones("avx512f", "default"))) int cloned(int x) { return x + 1; }
APPLY(cloned) //@ says:versions
