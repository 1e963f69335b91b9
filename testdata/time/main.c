// Spends known amounts of CPU time in known places: a fifth of it in each of three phases, and two fifths in `smooth`.
#include "kernels.h"
#include <math.h>
#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static float in[SIZE], out[SIZE];
static volatile float sink = 1;

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

// A virtual machine that is paused can make the clock jump. No real step takes 5 ms.
static double since(double *last) {
  double before = *last;
  *last = now();
  return fmin(*last - before, 5);
}

static void longRows(void) { scale(out, in, SIZE); }
static void shortRows(void) { shift(out, in, 15); }
static void smoothing(void) { sink = smooth(in, SIZE); }

static void tangents(void) {
  for (int i = 0; i < 100; i++) // calling
    sink = tanf(in[i] + 1000);
}

__attribute__((noinline)) static void repeat(void (*work)(void), double ms) {
  for (double last = now(); ms > 0; ms -= since(&last)) // driver
    for (int i = 0; i < 200; i++)
      work();
}

static void *thread(void *unused) {
  repeat(smoothing, 200);
  return unused;
}

int main(void) {
  pthread_t other;
  if (fork() == 0) {
    repeat(shortRows, 100);
    return 0;
  }
  pthread_create(&other, 0, thread, 0);
  repeat(longRows, 100);
  repeat(tangents, 100);
  pthread_join(other, 0);
  wait(0);
}
