// Runs each kernel on random input that keeps every promise, and prints a line
// with its name, then its result and all memory: floats with a point, integers without.
#include KERNELS
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 512 };
static float f[4][SIZE];
static double d[2][SIZE];
static int k[4][SIZE], *const shuffled = k[3];
static unsigned char bytes[SIZE];

static void fill(int n) {
  srand(n + 1);
  for (int i = 0; i < SIZE; i++) {
    for (int row = 0; row < 4; row++) {
      f[row][i] = 0.25f + rand() % 1500 / 1000.0f;
      d[row % 2][i] = 0.25 + rand() % 1500 / 1000.0;
      k[row][i] = rand() % 200;
    }
    shuffled[i] = i * 37 % SIZE;
    bytes[i] = rand();
  }
}

// Only what changed is printed, with its place.
static void print_changes(int n) {
  static float f_after[4][SIZE];
  static int k_after[4][SIZE];
  unsigned hash = 0;
  for (int i = 0; i < SIZE; i++) hash = hash * 31 + bytes[i];
  __builtin_memcpy(f_after, f, sizeof f);
  __builtin_memcpy(k_after, k, sizeof k);
  fill(n);
  for (int row = 0; row < 4; row++)
    for (int i = 0; i < SIZE; i++) {
      if (f_after[row][i] != f[row][i]) printf(" %d %.9e", row * SIZE + i, f_after[row][i]);
      if (k_after[row][i] != k[row][i]) printf(" %d %d", row * SIZE + i, k_after[row][i]);
    }
  printf(" %u", hash);
}

// The volatile pointer keeps the kernel's own code from being inlined.
#define RUN_AND(report, name, ...)                                \
  printf(#name);                                                  \
  for (int run = 0; run < 5; run++) {                             \
    int n = length = (int[]){0, 1, 13, 48, 123}[run];             \
    struct text text = {bytes, n};                                \
    __typeof__(name) *volatile kernel = name;                     \
    fill(n);                                                      \
    report(kernel(__VA_ARGS__));                                  \
    print_changes(n);                                             \
  }                                                               \
  puts("")
#define FLOAT(x) printf(" %.17e", (double)(x))
#define INTEGER(x) printf(" %d", x)
#define RUN(...) RUN_AND(, __VA_ARGS__)

int main(void) {
  RUN_AND(FLOAT, sum, f[0], n);
  RUN_AND(FLOAT, dot, d[0], d[1], n);
  RUN_AND(FLOAT, product, f[0], n);
  RUN_AND(FLOAT, variance, f[0], n);
  RUN_AND(FLOAT, largest, f[0], n);
  RUN_AND(FLOAT, smallest, d[0], n);
  RUN_AND(FLOAT, peak, f[0], n);
  RUN(sum_into, f[0], f[1], n);
  RUN(count_into, k[0], k[1], n);
  RUN_AND(FLOAT, kahan, f[0], n);
  RUN_AND(FLOAT, sum_above, f[0], n);
  RUN(clip, f[0], f[1], n);
  RUN(root_above, f[0], f[1], n);
  RUN_AND(INTEGER, pack, k[0], k[1], n);
  RUN_AND(INTEGER, find, k[0], n);
  RUN(channel, f[0], f[1], 2 + run / 4, n);
  RUN(scale_every, f[0], 2 + run / 4, n);
  RUN_AND(FLOAT, sum_even, f[0], n);
  RUN(interleave, k[0], k[1], k[2], n);
  RUN(reverse, f[0], f[1], n);
  RUN(gather, f[0], f[1], shuffled, n);
  RUN_AND(FLOAT, sparse_dot, f[0], f[1], shuffled, n);
  RUN(scatter, f[0], f[1], k[0], n);
  RUN(histogram, k[0], k[1], n);
  RUN(gather_members, &(struct tables){f[0], f[1], shuffled}, n);
  RUN(flip_case, &text);
  RUN(add_up_to, k[0], &n);
  RUN(fill_global, k[0]);
  RUN(shrink, &text);
  RUN(in_place, f[0], NULL, k[0], n);
  RUN(ramp, f[0], 0.1f, n);
  RUN(triples, k[0], n);
  RUN(narrow, k[0], n);
  RUN(walk, f[0], f[1], f[1] + n);
  RUN(decay, f[0], n);
  RUN(roots, f[0], f[1], n);
  RUN_AND(FLOAT, norms, f[0], f[1], n);
  RUN(logs, f[0], f[1], n);
  RUN(damped, f[0], f[1], n);
  RUN(rotate, (_Complex float *)f[0], (_Complex float *)f[1], (_Complex float *)f[2], n);
  RUN(visit_all, k[0], n);
  RUN(prefix, k[0], n);
  RUN(partial, f[0], f[1], f[2], f[3], n);
  RUN(partial_light, k[0], k[1], k[2], k[3], n);
  RUN(few, f[0], f[1], n);
  RUN(misspelled, k[0], n);
  RUN(odd_width, k[0], n);
  RUN(hopeless, k[0], n);
}
