// Makes the inputs. All memory lies in one arena, with a slot for each of a, b, c, s->p and s.

struct type {
  int size;
  bool is_float, is_signed;
  bool may_alias_int;
};
#define TYPE(T) {sizeof(T), (T)0.5 != 0, (T)-1 < 0, sizeof(T) == 1 || (sizeof(T) == sizeof(int) && (T)0.5 == 0)}

enum {
  SLOTS = 5, STATE_SLOT = 4,
  MARGIN = 384,       // Elements before and after those that the sizes call for: more than a ring has, and whole HVX vectors.
  LONGEST = 70001,    // Over two blocks of a split sum.
  MOST_ROWS = 320,
  ARENA = SLOTS * 8 * (2 * LONGEST + 4 * MARGIN),
};
enum values { SMALL, FRACTIONS, FEW, RISING, FALLING, RARE, ODD, LARGE, VALUE_KINDS };
static const char *const value_names[] = {"small", "fractional", "few", "rising", "falling", "rare", "odd", "large"};

static _Alignas(128) char arena[ARENA], initial[ARENA];
static char *base[SLOTS];
static char *row_table[MARGIN + LONGEST + MARGIN], **const rows = row_table + MARGIN; // `rows[k]` is readable, if only as null.
static size_t slot_size, guard_size;
static char input_text[200];
static unsigned long long seed;

static unsigned below(unsigned limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (seed >> 32) * limit >> 32;
}
#define PICK(...) ((const int[]){__VA_ARGS__})[below(sizeof (int[]){__VA_ARGS__} / sizeof(int))]

static void fill(struct type t, enum values kind, char *to, size_t count) {
  static const double odd_floats[] = {__builtin_nan(""), __builtin_inf(), -__builtin_inf(), -0.0, 0.0, -0.0, 0.0, 1e-40};
  unsigned long long sign = 1ull << (8 * t.size - 1);
  for (size_t i = 0; i < count; i++, to += t.size) {
    i64 whole = (int)below(19) - 9, place = (i64)i - MARGIN;
    if (kind == FEW || kind == ODD) whole = (int)below(3) - 1;
    if (kind == RISING) whole = place / 3;
    if (kind == FALLING) whole = 100 - place / 3;
    if (kind == RARE) whole = below(90) ? 1 : whole;
    if (kind == LARGE) whole = (int)below(-1u);
    if (!t.is_signed && kind != LARGE && whole < 0) whole = -whole;
    double real = kind == FRACTIONS ? whole + below(1 << 30) / 1073741823.0 : whole;
    if (kind == ODD && below(6) == 0) {
      real = odd_floats[below(8)];
      whole = below(3) ? sign - below(2) : -1ull;
    }
    float single = real;
    const void *from = !t.is_float ? (void *)&whole : t.size == 4 ? (void *)&single : (void *)&real;
    for (int byte = 0; byte < t.size; byte++)
      to[byte] = ((const char *)from)[byte];
  }
}

static void choose_sizes(struct arguments *x, int number, bool is_nest, int terms) {
  x->n = number == 0 && !is_nest ? LONGEST : PICK(0, 1, 2, 3, 4, 5, 7, 16, 31, 32, 33, 37, 40, 64, 65, 100, 129, 255, 257, 300, 515, 1100, -1, -5);
  x->m = PICK(0, 1, 2, 3, 5, 8, 17, 33, 40, 64, 100, 255, 256, -1);
  x->k = PICK(0, 0, 1, 1, 2, 3, 4, 7, 30, 63, 64, 250, -1, -2, -7, x->n - 1, x->n, x->n / 2, INT_MAX, INT_MAX - 9, INT_MIN);
  if (!(terms & ODD_SIZES)) {
    x->n = abs(x->n) % 101;
    x->m = abs(x->m) % 101;
    x->k = (unsigned)x->k % 20;
  }
  // No element lies that far out, so it is not readable. And a sum that starts there is not exact.
  if ((~terms & (SAME_READS | SAME_BITS)) && llabs(x->k) > LONGEST)
    x->k = 1;
  if (!(terms & LATE_STARTS)) {
    x->n += x->k + 2;
    x->m += x->k + 2;
  }
  if (!(terms & SAME_READS)) // The whole range must be readable, and to an unsigned counter a negative size is a huge one.
    x->n = abs(x->n);
  if (is_nest && abs(x->n) * abs(x->m) > 1700) // More would only take time.
    x->m = 1 + below(3);
  x->w = terms & NARROW_ROWS && below(4) == 0 ? PICK(0, 1, 2, x->n - 1, x->n) : abs(x->n) + 5;
}

// Moves one pointer to or near another, and returns words for that.
static const char *overlap(struct arguments *x, struct type t, int terms, int shift) {
  switch (terms & 1 << below(6) & (OVERLAP_AB | OVERLAP_AC | OVERLAP_BC | OVERLAP_STATE)) {
  case OVERLAP_AB: x->b = (char *)x->a + shift * t.size; return "b = a";
  case OVERLAP_AC: x->c = (char *)x->a + shift * t.size; return "c = a";
  case OVERLAP_BC: x->c = (char *)x->b + shift * t.size; return "c = b";
  case OVERLAP_STATE:
    if (t.may_alias_int && below(2)) {
      x->s = (char *)x->a - offsetof(struct int_state, n);
      return "&s->n = a, not";
    }
    base[3] = (char *)x->a + shift * t.size;
    return "s->p = a";
  }
  return "apart, not";
}

// Sets up `initial` for the input of a number.
static struct arguments make_input(int number, struct type t, bool is_nest, int terms) {
  struct arguments x;
  seed = number * 0x9e3779b97f4a7c15u + t.size;
  choose_sizes(&x, number, is_nest, terms);
  enum values kind = below(terms & ODD_VALUES ? VALUE_KINDS : ODD);
  if (!(terms & SAME_BITS)) // Sums of these are exact in any order.
    kind = below(2) ? SMALL : FEW;
  size_t row = abs(x.n) + 5 > WIDTH ? abs(x.n) + 5 : WIDTH;
  size_t count = 2 * MARGIN + 2 * abs(x.n) + (is_nest ? (abs(x.m) + 3) * row : 0);
  guard_size = 32 + (is_nest ? row * t.size : 0); // A step from row to row must not clear it.
  slot_size = (count * t.size + 127) / 128 * 128;
  for (int slot = 0; slot < SLOTS; slot++) {
    fill(t, kind, initial + slot * slot_size, slot_size / t.size);
    base[slot] = arena + slot * slot_size + MARGIN * t.size;
  }
  x.a = base[0], x.b = base[1], x.c = base[2], x.s = base[STATE_SLOT];
  int shift = PICK(0, 0, 1, -1, 2, -3, 9);
  const char *layout = overlap(&x, t, terms, shift);
  for (int y = 0; y < MOST_ROWS; y++)
    rows[y] = base[3] + (i64)y * x.w * t.size;
  struct int_state head = {(int *)base[3], (int **)rows, x.n, x.k, x.m, 0};
  memcpy(initial + ((char *)x.s - arena), &head, offsetof(struct int_state, sum));
  snprintf(input_text, sizeof input_text, "n=%d m=%d k=%d w=%d, %s values, %s %+d", x.n, x.m, x.k, x.w, value_names[kind], layout, shift);
  return x;
}
