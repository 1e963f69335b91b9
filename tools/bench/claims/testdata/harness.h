// What the generated driver needs. It runs each loop on many arguments, and prints one row for each.
int printf(const char *, ...);
void *memcpy(void *, const void *, unsigned long);
int memcmp(const void *, const void *, unsigned long);

enum { REACH = 2048, MOST_ITERATIONS = 1500, MOST_WATCHED = 4, LONGEST_STEP = 64 };
typedef unsigned array[2 * REACH];
static array fresh, b_, a_[2], c_[2]; // The plain copy of a loop works on the second of each.

long passes;        // Of the vector body.
static long count;  // Of the plain copy's body.
static int invalid; // The plain copy left an array, or did not end.

static long at(long index) {
  if (-REACH <= index && index < REACH) return index;
  invalid = 1;
  return 0;
}

// An access wraps if it does not move by the same amount each time. A single step tells only by its length.
static struct { long last, step; int wraps; } watched[MOST_WATCHED];
static void watch(int which, long position) {
  long step = position - watched[which].last;
  if (count == 1) watched[which].wraps = 0;
  else if (count == 2) watched[which].wraps = step > LONGEST_STEP || step < -LONGEST_STEP;
  else watched[which].wraps = (count > 3 && watched[which].wraps) || step != watched[which].step;
  watched[which].last = position;
  watched[which].step = step;
}

static long min2(long x, long y) { return x < y ? x : y; }
static long max2(long x, long y) { return x > y ? x : y; }
#define FOLD(f, x, y, z, ...) f(f(x, y), z)
#define min(x, ...) FOLD(min2, x, __VA_ARGS__, x, x)
#define max(x, ...) FOLD(max2, x, __VA_ARGS__, x, x)

typedef unsigned runner(unsigned *a, const unsigned *b, unsigned *c, long n, long s, long t);
struct loop {
  runner *optimized, *plain;
  runner *unbounded; // The plain copy with types that do not wrap, or null.
  void (*claims)(long n, long s, long t);
  long most_n;
  int uses_n, uses_s, uses_t, is_signed, compares;
};

static void run_once(int number, struct loop l, long n, long s, long t) {
  const unsigned *b = b_ + REACH;
  long unbounded = -1;
  if (l.unbounded) {
    count = invalid = 0;
    l.unbounded(a_[1] + REACH, b, c_[1] + REACH, n, s, t);
    unbounded = count;
  }
  for (int i = 0; l.compares && i < 2; i++) {
    memcpy(a_[i], fresh, sizeof fresh);
    memcpy(c_[i], fresh, sizeof fresh);
  }
  count = invalid = passes = 0;
  l.plain(a_[1] + REACH, b, c_[1] + REACH, n, s, t);
  if (invalid) return;
  l.optimized(a_[0] + REACH, b, c_[0] + REACH, n, s, t);
  int differs = l.compares && (memcmp(a_[0], a_[1], sizeof fresh) || memcmp(c_[0], c_[1], sizeof fresh));
  printf("%d %ld %ld %ld %ld %ld %ld %d", number, n, s, t, count, unbounded, passes, differs);
  l.claims(n, s, t);
}

#define LENGTH(list) (int)(sizeof list / sizeof *list)

static void run(int number, struct loop l) {
  static const long ns[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,   10,  11,  15,  16,  17,  18,  19,  23,  24,  25,  31,  32,  33,  34,
                            35, 48, 61, 62, 63, 64, 65, 66, 127, 128, 129, 130, 252, 253, 254, 255, 256, 257, 258, 511, 512, 513, 514, 600};
  static const long ss[] = {0, 1, 2, 3, 6, 7, 8, 15, 16, 30, 31, 32, 33, 200, 700, -1, -2, -3, -7, -8, -16, -31, -32, -33, -700};
  static const long ts[] = {0, 5, 40};
  for (int i = 0; i < (l.uses_n ? LENGTH(ns) : 1); i++)
    for (int j = 0; j < (l.uses_s ? LENGTH(ss) : 1); j++)
      for (int k = 0; k < (l.uses_t ? LENGTH(ts) : 1); k++)
        if (ns[i] <= l.most_n && (ss[j] >= 0 || l.is_signed)) run_once(number, l, ns[i], ss[j], ts[k]);
}

static void fill(void) {
  for (unsigned i = 0; i < 2 * REACH; i++) {
    fresh[i] = (i + 1) * (i + 3) * 2654435761u | 1;
    b_[i] = i * i * 40503u + (i >> 2);
  }
}
