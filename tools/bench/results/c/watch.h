// Runs one function, and sees its calls. Of a sanitized one it sees each load and store too.

enum { MOST_KEPT = 4096, MOST_STEPS = 4000000 };

struct outcome {
  char memory[ARENA];
  double kept[MOST_KEPT];
  unsigned long long checksum; // Of the integers that were kept.
  int count;
};

int shared[2048];
static struct outcome *current;
static sigjmp_buf way_out;
static const char *failure;
static long steps_left;

// The old loop's footprint. In each slot it has the range that must be one array, for what the loop did there.
static bool recording, written[ARENA];
static char *lowest[SLOTS], *highest[SLOTS];
static int enforced; // The terms.
static char *state;

void keep(double value) { current->kept[current->count++ % MOST_KEPT] = value; }
void keep_int(i64 value) { current->checksum = current->checksum * 1000003 + value + 1; }
void meddle(int index) { keep_int(shared[index & 1023] + 3 * shared[(index + 1) & 1023]++); }

static void fail(const char *why) {
  failure = why;
  siglongjmp(way_out, 1);
}

static void on_signal(int number) {
  fail(number == SIGILL ? "UBSan stops it" : number == SIGVTALRM ? "it does not end" : "it crashes");
}

static void include(char *from, char *to) {
  size_t slot = (from - arena) / slot_size;
  if (!lowest[slot] || from < lowest[slot]) lowest[slot] = from;
  if (to > highest[slot]) highest[slot] = to;
}

static bool is_within(const char *at, const void *start, size_t size) { return (size_t)(at - (const char *)start) < size; }

static void access_at(char *at, int size, bool is_store) {
  if (--steps_left < 0)
    fail("it does not end");
  if (!is_within(at, arena, SLOTS * slot_size)) {
    bool is_local = is_within(at, __builtin_frame_address(0), 1 << 20);
    if (!is_local && !is_within(at, row_table, sizeof row_table) && !is_within(at, shared, sizeof shared))
      fail("it leaves its arrays");
    if (recording && is_local && __asan_address_is_poisoned(at))
      fail("it leaves a local array");
    return;
  }
  size_t slot = (at - arena) / slot_size;
  if (recording) {
    // A guard at each end of a slot keeps a loop from walking into the next, which `restrict` would forbid.
    if ((size_t)(at - arena) % slot_size < 32 || (size_t)(at - arena) % slot_size >= slot_size - guard_size)
      fail("it leaves its arrays");
    include(at, at + size);
    if (slot == STATE_SLOT || is_within(at, state, sizeof(struct int_state)))
      include(state, state + sizeof(struct double_state));
    for (int byte = 0; is_store && byte < size; byte++)
      written[at - arena + byte] = true;
  } else if (is_store && enforced & SAME_WRITES && !written[at - arena]) {
    fail("it writes what the old loop did not");
  } else if (enforced & SAME_READS && (at < lowest[slot] || at + size > highest[slot])) {
    fail("it reads beyond what the old loop did");
  }
}

#define HOOKS(size)                                                          \
  void __sanitizer_cov_load##size(char *at) { access_at(at, size, false); }  \
  void __sanitizer_cov_store##size(char *at) { access_at(at, size, true); }
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)

typedef void entry(const struct arguments *);

// Returns why a run failed, or null.
static const char *run(entry *function, struct arguments x, long steps, struct outcome *out) {
  memcpy(arena, initial, SLOTS * slot_size);
  memset(shared, 0, sizeof shared);
  current = out, out->count = 0, out->checksum = 0;
  steps_left = steps, failure = NULL, state = x.s;
  if (!sigsetjmp(way_out, 1))
    function(&x);
  for (int i = 0; i < 2048; i++)
    keep_int(shared[i]);
  memcpy(out->memory, arena, SLOTS * slot_size);
  return failure;
}

// Runs the old loop, and notes its footprint.
static const char *record(entry *function, struct arguments x, long steps, struct outcome *out) {
  memset(written, 0, SLOTS * slot_size);
  memset(lowest, 0, sizeof lowest);
  memset(highest, 0, sizeof highest);
  recording = true;
  const char *why = run(function, x, steps, out);
  recording = false;
  // If a[5] exists, so does all from a[0] to it.
  for (int slot = 0; slot < SLOTS; slot++)
    if (lowest[slot])
      include(base[slot], base[slot]);
  return why;
}
