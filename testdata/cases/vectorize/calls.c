//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
float sqrtf(float);
float sinf(float);
int elsewhere(int);
struct big { int v[40]; };
struct io { int (*read)(int); };

void undefined(int *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:elsewhere says:defined
    a[i] = elsewhere(a[i]);
}

__attribute__((noinline)) int kept(int x) { return x * x + 3; }
void not_inlined(int *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:kept says:noinline
    a[i] = kept(a[i]);
}

int fib(int n) { return n < 2 ? n : fib(n - 1) * 3 + fib(n - 2) / 5; }
void recursive(int *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:recursive
    a[i] = fib(a[i]);
}

static inline int wrapper(int x) { return elsewhere(x) + 1; }
void through(int *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:elsewhere says:wrapper
    a[i] = wrapper(a[i]);
}

void indirect(int *restrict a, const struct io *io, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:io->read
    a[i] = io->read(i);
}

void root(float *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:sqrtf says:errno
    a[i] = sqrtf(a[i]);
}

void wave(float *restrict a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:sinf says:-fveclib
    a[i] = sinf(a[i]);
}

float errno_is_not_the_worst(const float *a, int n) {
  float x = 1;
  for (int i = 0; i < n; i++) //@ -vectorize:recurrence says:`x`
    x = sqrtf(x + a[i]);
  return x;
}

void copy_struct(struct big *restrict to, const struct big *restrict from, const int *pick, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:struct
    to[i] = from[pick[i]];
}

void square(_Complex float *z, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:complex
    z[i] *= z[i];
}

void barrier(int *restrict a, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:unsupported-operation says:assembly
    a[i] += 1;
    __asm__ volatile("nop");
  }
}

void atomic(_Atomic int *a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:unsupported-operation says:atomic
    a[i] += 1;
}

void ahead(int *restrict a, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:call says:prefetch
    __builtin_prefetch(a + i + 64);
    a[i] += 1;
  }
}

int printf(const char *, ...);
void greet(int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:printf
    printf("hello\n");
}

void fill_block(float *);
void initialized(float *restrict out, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:call says:fill_block
    float block[8] = {0};
    fill_block(block);
    out[i] = block[0];
  }
}

void table_on_stack(int *restrict out, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:call says:whole
    int seen[64] = {0};
    seen[out[i] & 63] = 1;
    out[i] = seen[i & 63];
  }
}

void clear_rows(char **rows, int height, int width) {
  for (int y = 0; y < height; y++) { //@ -vectorize:call says:inner
    char *row = rows[y];
    for (int x = 0; x < width; x++)
      row[x] = 0;
  }
}
