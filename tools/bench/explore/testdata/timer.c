// Prints, for each variant of a kernel, its best time per element in nanoseconds of CPU time.
// VARIANTS lists them as X(name), and the argument is the trip count.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef void kernel(void *, const void *, const void *, int);
#define X(name) kernel name;
VARIANTS
#undef X
#define X(name) name,
static kernel *const variants[] = {VARIANTS};

enum { COUNT = sizeof variants / sizeof *variants, ROUNDS = 60, ELEMENTS = 400000, ROOM = 102400 + 336 };
static _Alignas(64) float data[3][ROOM];

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[argc - 1]), calls = ELEMENTS / n;
  double best[COUNT];
  for (int i = 0; i < ROOM; i++) data[1][i] = data[2][i] = 1 + rand() % 1000 / 1000.0f;
  // The variants take turns, so that a slow spell of the machine hits them all.
  for (int round = 0; round < ROUNDS; round++)
    for (int v = 0; v < COUNT; v++) {
      variants[v](data[0], data[1], data[2], n);
      double start = now();
      for (int call = 0; call < calls; call++) variants[v](data[0], data[1], data[2], n);
      double time = (now() - start) / calls / n;
      if (round == 0 || time < best[v]) best[v] = time;
    }
  for (int v = 0; v < COUNT; v++) printf("%g\n", best[v]);
}
