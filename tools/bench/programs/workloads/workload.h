// What the workloads share. Input is made with integers, so that no compiler flag changes it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t seed = 1;

// noise returns a number from -range up to range.
static inline int noise(int range) {
  seed = seed * 1664525 + 1013904223;
  return (int)((seed >> 8) % (2 * range + 1)) - range;
}

// voice returns sample t of a buzz whose pitch and loudness change as a speaker's do, with pauses.
static inline int voice(int t, int period) {
  int syllable = t / 2400, pitch = period + syllable * 7 % 23;
  int loudness = syllable % 5 == 4 ? 0 : 1200 - abs(t % 2400 - 1200);
  return (t % pitch * 2 - pitch) * loudness * 6 / pitch + noise(60);
}

static inline int rounds(int argc, char **argv, int usual) { return argc > 1 ? atoi(argv[1]) : usual; }
