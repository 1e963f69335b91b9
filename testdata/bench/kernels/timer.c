// Races one kernel of two shared libraries: timer BEFORE.so AFTER.so call_NAME N SIDE
// It prints the best CPU time of a call in each, in nanoseconds, and whether they leave the same bits.
#include "kernel.h"
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef void kernel(struct data *);

enum {
  // The inputs slide through this many elements, or the branch predictor would learn them by heart.
  WINDOW = 32768,
  ROOM = WINDOW + 256 * 256 + 336, // The odd end keeps the arrays out of each other's cache sets.
  COMPARED_CALLS = 4,
  ROUNDS = 25,
  SAMPLE_NS = 300000, // Long beside the clock's own cost, and short beside a time slice.
};

static _Alignas(64) struct {
  float x[ROOM], y[ROOM], positive[ROOM];
  int32_t ints[ROOM], indexes[ROOM];
  int16_t pcm[ROOM], pcm2[ROOM];
  uint8_t pixels[ROOM], pixels2[ROOM];
} inputs;

static _Alignas(64) struct outputs {
  float out[ROOM], out2[ROOM];
  int32_t ints[ROOM];
  int16_t pcm[ROOM];
  uint8_t pixels[ROOM];
  double results[COMPARED_CALLS];
} outputs, initial, expected;

static float uniform(void) { return 2 * drand48() - 1; }

static void fill(void) {
  srand48(1);
  for (int i = 0; i < ROOM; i++) {
    inputs.x[i] = uniform(), inputs.y[i] = uniform(), inputs.positive[i] = 1 + uniform() / 2;
    inputs.ints[i] = lrand48() % 1000000, inputs.indexes[i] = lrand48() % 256;
    inputs.pcm[i] = mrand48(), inputs.pcm2[i] = mrand48();
    inputs.pixels[i] = mrand48(), inputs.pixels2[i] = mrand48();
    initial.out[i] = uniform(), initial.out2[i] = uniform();
    initial.ints[i] = lrand48() % 1000, initial.pcm[i] = mrand48(), initial.pixels[i] = mrand48();
  }
}

static struct data data = {
    .out = outputs.out, .out2 = outputs.out2, .int_out = outputs.ints, .pcm_out = outputs.pcm, .pixel_out = outputs.pixels};

static void call(kernel *k, long count) {
  const size_t at = count * ((data.n + 15) & ~15) % WINDOW;
  data.x = inputs.x + at, data.y = inputs.y + at, data.positive = inputs.positive + at;
  data.ints = inputs.ints + at, data.indexes = inputs.indexes + at;
  data.pcm = inputs.pcm + at, data.pcm2 = inputs.pcm2 + at;
  data.pixels = inputs.pixels + at, data.pixels2 = inputs.pixels2 + at;
  k(&data);
}

static void run_afresh(kernel *k) {
  outputs = initial;
  data.result = 0;
  for (int count = 0; count < COMPARED_CALLS; count++) {
    call(k, count);
    outputs.results[count] = data.result;
  }
}

static bool agree(kernel *before, kernel *after) {
  run_afresh(before);
  expected = outputs;
  run_afresh(after);
  return memcmp(&expected, &outputs, sizeof outputs) == 0;
}

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

static double time_of(kernel *k, long calls) {
  static long count;
  const double start = now();
  for (long i = 0; i < calls; i++) call(k, count++);
  return now() - start;
}

static kernel *load(const char *path, const char *name) {
  void *library = dlopen(path, RTLD_NOW), *found = library ? dlsym(library, name) : NULL;
  if (!found) {
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
  }
  return (kernel *)found;
}

int main(int argc, char **argv) {
  if (argc != 6) return 2;
  kernel *const kernels[2] = {load(argv[1], argv[3]), load(argv[2], argv[3])};
  data.n = atoi(argv[4]), data.side = atoi(argv[5]);
  fill();
  const bool same = agree(kernels[0], kernels[1]);
#ifdef __SSE__
  // A kernel that scales its output in place, call after call, would come to time denormals.
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  long calls[2] = {1, 1};
  double best[2];
  for (int k = 0; k < 2; k++)
    while (time_of(kernels[k], calls[k]) < SAMPLE_NS) calls[k] *= 2;
  // The two take turns, so that a slow spell of the machine hits both.
  for (int round = 0; round < ROUNDS; round++)
    for (int k = 0; k < 2; k++) {
      const double time = time_of(kernels[k], calls[k]) / calls[k];
      if (round == 0 || time < best[k]) best[k] = time;
    }
  printf("%g %g %s\n", best[0], best[1], same ? "true" : "false");
}
