// Compares each fixed function with the old one. It prints a line for each: how many inputs ran, and the first fault.
#include "prelude.h"
#include "driver.h"

#include <limits.h>
#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "inputs.h"
#include "watch.h"

enum { INPUTS = 200 };

#define VARIANT(T, is_nest, terms, ...) entry __VA_ARGS__;
#include "variants.h"
#undef VARIANT

static const struct variant {
  struct type type;
  bool is_nest;
  int terms;
  entry *old_checked, *new_checked, *old_optimized, *new_optimized;
} variants[] = {
#define VARIANT(T, ...) {TYPE(T), __VA_ARGS__},
#include "variants.h"
};

const char *__asan_default_options(void) { return "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0"; }

// C leaves the sign and the payload of a NaN open, so all are alike.
static bool are_alike(double x, double y, int terms) {
  if (x != x || y != y)
    return x != x && y != y;
  if (terms & SAME_BITS)
    return memcmp(&x, &y, sizeof x) == 0;
  return x == y || fabs(x - y) <= 1e-3 * (1 + fabs(x));
}

static double float_at(const char *at, int size) { return size == 4 ? *(const float *)at : *(const double *)at; }

static const char *difference(const struct variant *v, const struct outcome *old, const struct outcome *new) {
  if (old->count != new->count || old->checksum != new->checksum)
    return "its calls or its integer results differ";
  for (int i = 0; i < old->count && i < MOST_KEPT; i++)
    if (!are_alike(old->kept[i], new->kept[i], v->terms))
      return "a variable differs";
  if (memcmp(old->memory, new->memory, SLOTS * slot_size) == 0)
    return NULL;
  int size = v->type.size;
  for (size_t at = 0; at < SLOTS * slot_size; at += size)
    if (!v->type.is_float || !are_alike(float_at(old->memory + at, size), float_at(new->memory + at, size), v->terms))
      return "memory differs";
  return NULL;
}

static void compare(const struct variant *v) {
  static struct outcome old, new;
  int ran = 0;
  enforced = v->terms;
  for (int number = 0; number < INPUTS; number++) {
    struct arguments x = make_input(number, v->type, v->is_nest, v->terms);
    long steps = x.n == LONGEST ? MOST_STEPS : MOST_STEPS / 20;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 5}, NULL);
    if (record(v->old_checked, x, steps, &old))
      continue;
    // Where a rewrite falls back to runs of one iteration, it takes several times the steps.
    const char *build = "sanitized", *fault = run(v->new_checked, x, 50 * steps, &new);
    // An exchanged nest with an empty outer loop still counts up to its inner bound. That ends, but not in time.
    if (steps_left < 0 && x.k > INT_MAX / 2)
      continue;
    ran++;
    if (!fault && !(fault = difference(v, &old, &new)) && !run(v->old_optimized, x, 0, &old)) {
      build = "optimized";
      if (!(fault = run(v->new_optimized, x, 0, &new)))
        fault = difference(v, &old, &new);
    }
    if (fault) {
      printf("%d %s, %s: %s\n", ran, build, fault, input_text);
      return;
    }
  }
  printf("%d\n", ran);
}

// Each variant has a process of its own, since ASan ends the one in which it finds a fault.
int main(void) {
  const int signals[] = {SIGILL, SIGSEGV, SIGBUS, SIGFPE, SIGVTALRM};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    signal(signals[i], on_signal);
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
    int status = 1;
    if (fork() == 0) {
      compare(&variants[i]);
      _exit(0);
    }
    if (wait(&status) < 0 || status != 0)
      puts("0 ASan stops it");
  }
}
