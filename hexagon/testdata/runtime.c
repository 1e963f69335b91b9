// What a program needs to run the examples under qemu-hexagon with no C library.
#include "dsp.h"

enum { WRITE = 64, EXIT = 93, ROOM = 4096 };

static void system_call(int number, int first, const void *second, int third) {
  register int r6 __asm__("r6") = number;
  register int r0 __asm__("r0") = first;
  register const void *r1 __asm__("r1") = second;
  register int r2 __asm__("r2") = third;
  __asm__ volatile("trap0(#1)" : "+r"(r0) : "r"(r6), "r"(r1), "r"(r2) : "memory");
}

// The examples only divide zeros.
int __hexagon_divsi3(int dividend, int divisor) { return dividend; }

// The test's own code adds to these: what each loop ran, and what its trip count promised.
int iterations[ROOM], promised[ROOM];

static q15 in[ROOM], out[ROOM], coefficients[ROOM];
static int32_t sum[ROOM];
static float samples[ROOM];
static void on_clip(int frame) {}

static void run(int n);

void _start(void) {
  static const int counts[] = {COUNTS};
  for (unsigned i = 0; i < sizeof counts / sizeof *counts; i++)
    run(counts[i]);
  system_call(WRITE, 1, iterations, sizeof iterations);
  system_call(WRITE, 1, promised, sizeof promised);
  system_call(EXIT, 0, 0, 0);
}

static void run(int n) {
  struct bus bus = {sum, n};
  CALLS;
}
