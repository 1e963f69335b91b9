// Runs Hexagon kernels as driver.c does, under qemu-hexagon and with no C library. It prints a hash of their memory.
#include KERNELS

enum { WRITE = 64, EXIT = 93, SIZE = 512 };
static _Alignas(128) int a[SIZE], b[SIZE];

static void call_system(int number, int first, const void *second, int third) {
  __asm__ volatile("r6 = %0; r0 = %1; r1 = %2; r2 = %3; trap0(#1)"
                   :
                   : "r"(number), "r"(first), "r"(second), "r"(third)
                   : "r0", "r1", "r2", "r6", "memory");
}

static void fill(unsigned seed) {
  for (volatile int i = 0; i < SIZE; i++) {
    a[i] = (seed = seed * 1664525 + 1013904223) >> 12;
    b[i] = seed >> 20;
  }
}

static void print_hash(void) {
  unsigned hash = 0;
  char text[9] = " ";
  for (volatile int i = 0; i < SIZE; i++) hash = hash * 31 + a[i];
  for (int i = 1; i < 9; i++, hash >>= 4) text[i] = 'a' + (hash & 15);
  call_system(WRITE, 1, text, sizeof text);
}

#define RUN(name, ...)                                  \
  call_system(WRITE, 1, #name, sizeof #name - 1);       \
  for (int n = 0; n < SIZE; n = 3 * n + 1) {            \
    __typeof__(name) *volatile kernel = name;           \
    int count = n;                                      \
    fill(n);                                            \
    kernel(__VA_ARGS__);                                \
    print_hash();                                       \
  }                                                     \
  call_system(WRITE, 1, "\n", 1)

void _start(void) {
#ifndef ONLY_ADD
  RUN(ramp, a, count);
  RUN(reloaded, a, &count);
  RUN(wide, a, count);
#endif
  RUN(add, a, b, count);
  call_system(EXIT, 0, 0, 0);
}
