// Generated loops are compiled twice: as they are for the analysis, and with RUN to count their iterations.
#include <stddef.h>
#include <stdint.h>

struct box { int other, n; };
extern float ticks;
extern int buffer[4096];
void opaque(void);
static void shrink(int *value) { --*value; }

#ifndef RUN
#define BEGIN
#define END
#define QUIET ticks++;
#define LOUD opaque();
#else
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

int buffer[4096];
static sigjmp_buf out;
static long count, entries;
static __int128 values[13];

static void report(const char *how) {
  printf("%s %ld", how, count);
  for (int v = 0; v < 13; v++)
    printf(values[v] < 0 ? " -%llu" : " %llu", (unsigned long long)(values[v] < 0 ? -values[v] : values[v]));
  puts("");
}

static void tick(void) {
  if (++count == CAP) {
    report("capped");
    siglongjmp(out, 1);
  }
}

// The sanitizer traps on undefined behavior, of which no count speaks.
static void undefined(int signal) { siglongjmp(out, 1); }

#define BEGIN { __int128 now[] = {A, B, S, a, b, s, i, j, k, m, box->n, p - buffer, e - buffer}; \
  __builtin_memcpy(values, now, sizeof now); count = 0; if (++entries > 6) siglongjmp(out, 1); }
#define END report("ended");
#define QUIET tick();
#define LOUD tick();

typedef void test(unsigned long long, unsigned long long, unsigned long long, struct box *, int *, int *);
extern test *tests[];

int main(void) {
  signal(SIGILL, undefined);
  signal(SIGTRAP, undefined);
  signal(SIGFPE, undefined);
  int which, n, p, e;
  unsigned long long a, b, s;
  while (scanf("%d %llu %llu %llu %d %d %d", &which, &a, &b, &s, &n, &p, &e) == 7) {
    struct box box = {0, n};
    entries = 0;
    printf("test %d\n", which);
    if (!sigsetjmp(out, 1))
      tests[which](a, b, s, &box, buffer + p, buffer + e);
  }
}
#endif

static int least(int x, int y) { return x < y ? x : y; }
