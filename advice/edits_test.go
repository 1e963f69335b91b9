package advice

import (
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
)

// Each case is a file in which ‹old›«new» marks what one fix of the last loop must do.
var editCases = []struct{ name, file, title, text string }{
	{"tabs and CRLF", "t.c", "vectorize(enable)", strings.ReplaceAll("float f(float *a, int n) {\n\tfloat s = 0;\n"+
		"«\t#pragma clang loop vectorize(enable)\n»\tfor (int i = 0; i < n; i++)\n\t\ts += a[i];\n\treturn s;\n}\n", "\n", "\r\n")},
	{"a body without braces", "t.c", "reassociate", `float f(float *a, int n) {
    float s = 0;
    for (int i = 0; i < n; i++)« {» // All of them.«
        #pragma clang fp reassociate(on)»
        s += a[i]; /* In order. */«
    }»
    return s;
}`},
	{"a pragma that is there", "t.c", "vectorize(enable)", `float f(float *a, int n) {
  float s = 0;
#pragma clang loop distribute(disable)« vectorize(enable)» // Why.
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}`},
	{"a loop inside a line", "t.c", "vectorize(enable)", `float f(float *a, int n) {
  float s = 0;‹ ›«
  #pragma clang loop vectorize(enable)
  »for (int i = 0; i < n; i++) s += a[i];
  return s;
}`},
	{"a macro's loop", "t.c", "vectorize(enable)", `#define EACH(i, n) for (int i = 0; i < n; i++)
float f(float *a, int n) {
  float s = 0;
«  #pragma clang loop vectorize(enable)
»  EACH(i, n) s += a[i];
  return s;
}`},
	{"locals under an if", "t.c", "into locals", `typedef unsigned char byte;
struct text { byte *bytes; unsigned size; };
void f(struct text *t, int size) {
  if (size)« {»
«    unsigned int t_size = t->size;
    byte *bytes = t->bytes;
»    for (unsigned c = 0; c < ‹t->size›«t_size»; c++)
      ‹t->bytes›«bytes»[c] ^= size;«
  }»
  else
    t->size = 0;
}`},
	{"members in C++", "t.cpp", "into locals", `struct Text {
  char *bytes;
  int size;
  void flip();
};
void Text::flip() {
«  auto size_value = size;
  auto bytes_value = bytes;
»  for (int c = 0; c < ‹size›«size_value»; c++) ‹bytes›«bytes_value»[c] ^= 32;
}`},
	{"members that end in an underscore", "t.cpp", "into locals", `struct Text {
  char *bytes_;
  int size_;
  void flip();
};
void Text::flip() {
«  auto size_value = size_;
  auto bytes_value = bytes_;
»  for (int c = 0; c < ‹size_›«size_value»; c++) ‹bytes_›«bytes_value»[c] ^= 32;
}`},
	{"the comments of selects", "t.c", "select", `void f(char *restrict shade, char *restrict depth, const char *z, int n) {
  for (int i = 0; i < n; i++) {
‹    if (z[i] < depth[i]) {
      // It is nearer.
      depth[i] = z[i];
      shade[i] += 3; // Brighter.
    }
›«    int taken = z[i] < depth[i];
    // It is nearer.
    depth[i] = taken ? z[i] : depth[i];
    // Brighter.
    char old = shade[i];
    shade[i] = taken ? old + 3 : old;
»  }
}`},
	{"restrict in C++", "t.cpp", "__restrict", `void f(int *«__restrict »out, const int *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] + 1;
}`},
	{"restrict on an array", "t.c", "restrict", `void f(int out[«restrict»], const int in[], int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] + 1;
}`},
	{"the fewest parameters", "t.c", "restrict", `void f(int *restrict x, int *y, const int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) { x[i] = a[i]  + 1; }
}
void g(int *«restrict »x, int *«restrict »y, const int *a, const int *b, const int *c, int n) {
  for (int i = 0; i < n; i++) { x[i] = a[i] + b[i]; y[i] = b[i] - c[i]; }
}`},
	{"a copy for a constant", "t.c", "== 2", `void f(float *restrict out, const float *in, int step, int n) {
«  if (step == 2) {
    for (int i = 0; i < n; i++)
      out[i] = in[i * step] + 1;
  } else {
  »  for (int i = 0; i < n; i++)
«  »    out[i] = in[i * step] + 1;«
  }»
}`},
	{"a local and then a constant", "t.c", "into a local, and add a copy", `struct row { int width; };
void f(char *out, const char *in, struct row *r, int step) {
«  if (step == 2) {
    int width = r->width;
    for (int i = 0; i < width; i++) { out[0] = in[i]; out[1] = 1; out += step; }
  } else {
    int width = r->width;
  »  for (int i = 0; i < ‹r->width›«width»; i++) { out[0] = in[i]; out[1] = 1; out += step; }«
  }»
}`},
	{"a global pointer", "t.c", "into locals", `extern char *text;
extern int size;
void f(void) {
«  __typeof__(size) size_value = size;
  __typeof__(text) text_value = text;
»  for (int i = 0; i < ‹size›«size_value»; i++) ‹text›«text_value»[i] |= 1;
}`},
	{"a counter that shares its declaration", "t.c", "Make", `void f(int *a, int n) {
  unsigned char ‹i, ›k = 3;
  for («int »i = 0; i < n; i++) a[i] += k;
}`},
	{"a counter of two loops", "t.c", "Make", `void f(int *a, int n) {
  unsigned char i;
  for (i = 0; i < n; i++) a[i] += 3;
  for («int »i = 0; i < n; i++) a[i] *= a[i];
}`},
	{"a minimum and a maximum", "t.c", "fminf", `#define MAX(a, b) ((a) > (b) ? (a) : (b))
float f(float *a, int n) {
  float low = 9, high = 0;
«  #pragma clang loop interleave_count(2)
»  for (int i = 0; i < n; i++) {
    ‹if (a[i] < low) low = a[i];›«low = __builtin_fminf(low, a[i]);»
    high = ‹MAX›«__builtin_fmaxf»(high, a[i]);
  }
  return high - low;
}`},
	{"a container's size", "t.cpp", "into a local", container + `void f(Bytes &c, char *out) {
«  auto size = c.size();
»  for (int i = 0; i < ‹c.size()›«size»; i++) out[i] += 2;
}`},
	{"a container's elements", "t.cpp", "__restrict", container + `void f(Bytes &«__restrict »c) {
  for (int i = 0; i < c.size(); i++) c[i] += 2;
}`},
	{"a name that a macro uses", "t.c", "into locals", `struct text { char *bytes; int size; };
enum { size = 3 };
#define BIAS size
void f(struct text *t) {
«  int t_size = t->size;
  char *bytes = t->bytes;
»  for (int c = 0; c < ‹t->size›«t_size»; c++) ‹t->bytes›«bytes»[c] += BIAS;
}`},
	{"a pointer that only the body follows", "t.c", "into a local", `struct text { char *bytes; };
void f(struct text *t, unsigned from, int n) {
«  char *bytes = (unsigned int)(from + 1) < n ? t->bytes : 0;
»  for (unsigned c = from + 1; c < n; c++) ‹t->bytes›«bytes»[c] += 1;
}`},
	{"a bound of the counter's type", "t.c", "into a local", `void f(char **p, unsigned long n) {
«  char *p_value = 0 < n ? *p : 0;
»  for (unsigned long c = 0; c < n; c++) (‹*p›«p_value»)[c] += 1;
}`},
	{"a loop that is sure to run", "t.c", "into a local", `void f(char **p) {
«  char *p_value = *p;
»  for (unsigned c = 0; c != 4096; c++) (‹*p›«p_value»)[c] += 1;
}`},
	{"a local after a case label", "t.c", "into a local", `void f(int *a, int *n, int mode) {
  switch (mode) {
  case 1:« {»
«    int n_value = *n;
»    for (int i = 0; i < ‹*n›«n_value»; i++) a[i] += 1;«
  }»
  }
}`},
	{"a start that the old type converted", "t.c", "Make", `void f(int *a, int first, int n) {
  for (‹unsigned char›«int» i = «(unsigned char)(»first - 1«)»; i < n; i++) a[i] += 1;
}`},
	{"a harmful hint", "t.c", "right results", `void f(int *a, int n) {
‹#pragma clang loop vectorize(assume_safety)
›  for (int i = 0; i < n; i++) a[i + 2] = a[i] * 3;
}`},
}

const container = `struct Bytes {
  char *p;
  int n;
  int size() const { return n; }
  char &operator[](int i) { return p[i]; }
};
`

func TestC89GetsItsLocalsAtTheStartOfABlock(t *testing.T) {
	t.Parallel()
	const text = "void f(char *a, int *n) {\n  int i;\n  a++;\n«  {\n  int n_value = *n;\n»  for (i = 0; i < ‹*n›«n_value»; i++) a[i]++;«\n  }»\n}\n"
	a := analyzeText(t, "t.c", side(text, false), append([]string{"-std=c89"}, avx2...))
	if l := a.fixLast(t); len(l.Fixes) == 0 || string(Apply(a.Input.Text, l.Fixes[0].Edits)) != side(text, true) {
		t.Errorf("got %+v; %s", l.Fixes, l.NoFix)
	}
}

// side returns a marked text as it is before or after its fix.
func side(text string, after bool) string {
	gone, kept := "«»", "‹›"
	if after {
		gone, kept = kept, gone
	}
	inside := false
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(gone, r) {
			inside = !inside
			return -1
		}
		if inside || strings.ContainsRune(kept, r) {
			return -1
		}
		return r
	}, text)
}

func TestEdits(t *testing.T) {
	testkit.Slow(t)
	for _, c := range editCases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := analyzeText(t, c.file, side(c.text, false), avx2)
			l := a.fixLast(t)
			i := slices.IndexFunc(titles(l), func(title string) bool { return strings.Contains(title, c.title) })
			if i < 0 {
				t.Fatalf("no fix has %q: %q; %s; %s", c.title, titles(l), l.Summary, l.NoFix)
			}
			if got, want := string(Apply(a.Input.Text, l.Fixes[i].Edits)), side(c.text, true); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

// Each of these would "work", and change what the program computes.
var unsafeCases = []struct{ name, forbidden, text string }{
	{"a caller works in place", "restrict", `void f(int *out, const int *in, int n);
void twice(int *a, int n) { f(a, (const int *)&a[1], n); }
__attribute__((noinline)) void f(int *out, const int *in, int n) { for (int i = 0; i < n; i++) out[i] = in[i] * 2; }`},
	{"a caller passes the global that the loop reads", "restrict", `int table[64];
void f(int *out, const int *k, int n);
void g(const int *k) { f(table, k, 64); }
__attribute__((noinline)) void f(int *out, const int *k, int n) { for (int i = 0; i < n; i++) out[i] = table[k[i]] / 3; }`},
	{"the function compares its pointers", "restrict", `void f(int *out, const int *in, int n) {
  if (out > in) return;
  for (int i = 0; i < n; i++) out[i] = in[i] * 2;
}`},
	{"the function picks one for the other", "restrict", `void f(int *out, int *in, int n) {
  if (!out) out = in + 1;
  for (int i = 0; i < n; i++) out[i] = in[i] * 2;
}`},
	{"a macro changes the bound", "local", `struct text { char *bytes; int size; };
#define DROP (t->size--)
void f(struct text *t) { for (int c = 0; c < t->size; c++) if (t->bytes[c]++) DROP; }`},
	{"a callee changes the bound", "local", `struct text { char *bytes; int size; };
static void drop(struct text *t) { t->size--; }
void f(struct text *t) { for (int c = 0; c < t->size; c++) if (t->bytes[c]++) drop(t); }`},
	{"another name changes the bound", "local", `struct text { char *bytes; int size; };
void f(struct text *t, struct text *u) { for (int c = 0; c < t->size; c++) u[c].size = 0; }`},
	{"the array holds its own bound", "local", `void f(int *a) { for (int i = 0; i < a[7]; i++) a[i] = 0; }`},
	{"the function points at the bound", "local", `struct pair { int first, size; };
void f(struct pair *p, int k) { int *a = &p->size - k; for (int i = 0; i < p->size; i++) a[i] += 1; }`},
	{"the pointer may be null", "local", `struct gain { int *by; };
void f(char *a, struct gain *g, int n) { for (int i = 0; i < n; i++) a[i] += g ? g->by[i] : 1; }`},
	{"the bound is volatile", "local", `void f(int *a, volatile int *n) { for (int i = 0; i < *n; i++) a[i] += 1; }`},
	{"a histogram hides behind an overlap", "assume_safety", `struct s { float *out, *table; int *k, *bins; };
void f(struct s *p, int n) { for (int i = 0; i < n; i++) { p->out[i] = p->table[p->k[i]]; p->bins[p->k[i]]++; } }`},
	{"the pointer moves against the counter", "assume_safety", `struct s { float *out, *table; int *k; };
void f(struct s *p, int n) { float *o = p->out; for (int i = 0; i < n; i++, o--) o[i] += p->table[p->k[i]]; }`},
	{"the function writes through the end pointer", "to `out`", `void f(int *out, int *end, const int *in) {
  while (out < end) *out++ = *in++ * 2;
  end[-1] = 0;
}`},
	{"a macro holds a second statement", "to the body", `#define ADD(x) s += x; s *= 2
float f(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) ADD(a[i]); return s; }`},
	{"a macro needs no semicolon", "local", `#define BUMP(x) { x += 1; }
int calls;
void f(char *a, int *n) {
  if (a)
    for (int i = 0; i < *n; i++)
      BUMP(a[i])
  calls++;
}`},
	{"the loop rounds by adding and subtracting", "to the body", `float f(float *a, int n) {
  float s = 0;
  for (int i = 0; i < n; i++) s += (a[i] + 12582912.f) - 12582912.f;
  return s;
}`},
	{"the loop skips NaNs", "precise", `float f(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) if (a[i] == a[i]) s += a[i]; return s; }`},
	{"the loop skips infinities", "precise", `float f(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) if (a[i] < __builtin_inff()) s += a[i]; return s; }`},
	{"the function reads errno", "errno", `extern int errno;
float sqrtf(float);
int f(float *a, int n) { for (int i = 0; i < n; i++) a[i] = sqrtf(a[i]); return errno; }`},
	{"the counter is read afterwards", "Make", `int f(int *a, int n) { unsigned char i, k = 3; for (i = 0; i < n; i++) a[i] += k; return i; }`},
	{"another build reads the counter afterwards", "Make", `int f(int *a, int n) {
  unsigned char i;
  for (i = 0; i < n; i++) a[i] += 3;
#ifdef COUNT
  return i;
#endif
  return 0;
}`},
	{"a macro reads the counter afterwards", "Make", `#define LAST i
int f(int *a, int n) { unsigned char i; for (i = 0; i < n; i++) a[i] += 3; return LAST; }`},
	{"another build changes the bound", "local", `void f(int *a, int *n) {
  for (int i = 0; i < *n; i++) {
#ifdef TRIM
    --*n;
#endif
    a[i] += 1;
  }
}`},
	{"the first clause changes the bound", "local", `int refill(void);
void f(int *a, int *n) { for (int i = refill(); i < *n; i++) a[i] += 1; }`},
	{"ivdep stands over a dependence", "assume_safety", `void f(int *a, int n) {
#pragma GCC ivdep
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
}`},
}

func TestUnsafeEditsAreNotOffered(t *testing.T) {
	testkit.Slow(t)
	for _, c := range unsafeCases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			l := analyzeText(t, "t.c", c.text, avx2).fixLast(t)
			if !Wanted(l) || len(l.Fixes) == 0 && l.NoFix == "" {
				t.Errorf("the loop is %s, and nothing says why it has no fix", l.Summary)
			}
			if offered := strings.Join(titles(l), "\n"); strings.Contains(offered, c.forbidden) {
				t.Errorf("offered %s", offered)
			}
		})
	}
}

func TestAFixThatWouldBeSlowerOrHarmAnotherLoopIsDropped(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	slower := analyzeText(t, "t.c", "void f(long *restrict a, long *b, int n) { for (int i = 0; i < n; i++) a[i] = b[i] * b[i + 1]; }",
		[]string{"-O2", "--target=x86_64-linux-gnu", "-march=x86-64"}).fixLast(t)
	if len(slower.Fixes) > 0 || !strings.Contains(slower.NoFix, "cycles per element") {
		t.Errorf("got %q; %s", titles(slower), slower.NoFix)
	}
	// The flag that the second loop needs switches the first one off.
	harmful := analyzeText(t, "t.c", `float sqrtf(float);
void g(int *restrict a, int n) {
#ifdef __NO_MATH_ERRNO__
#pragma clang loop vectorize(disable)
#endif
  for (int i = 0; i < n; i++) a[i] *= 3;
}
void f(float *restrict a, int n) { for (int i = 0; i < n; i++) a[i] = sqrtf(a[i]); }`, avx2).fixLast(t)
	if len(harmful.Fixes) > 0 || !strings.Contains(harmful.NoFix, "a loop of `g` loses") {
		t.Errorf("got %q; %s", titles(harmful), harmful.NoFix)
	}
}

func TestProjectHeadersAreEditedAndSystemHeadersAreNot(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const sum = "static inline float NAME(float *a, int n) {\n  float s = 0;\n  for (int i = 0; i < n; i++) s += a[i];\n  return s;\n}\n"
	own := testkit.Write(t, dir, "own.h", strings.Replace(sum, "NAME", "own", 1))
	system := t.TempDir()
	testkit.Write(t, system, "library.h", strings.Replace(sum, "NAME", "library", 1))
	main := testkit.Write(t, dir, "t.c", "#include \"own.h\"\n#include <library.h>\nfloat f(float *a, int n) { return own(a, n); }\nfloat g(float *a, int n) { return library(a, n); }\n")
	loops := analyze(t, main, append([]string{"-isystem", system}, avx2...)).fixAll(t)
	hasEdits := func(fix loop.Fix) bool { return len(fix.Edits) > 0 } // The library's loop can get only flags.
	if len(loops) != 2 || len(loops[0].Fixes) == 0 || slices.ContainsFunc(loops[0].Fixes, hasEdits) || len(loops[1].Fixes) == 0 || loops[1].Fixes[0].Edits[0].File != own {
		t.Errorf("got %+v", loops)
	}
}

func TestALocalHidesNothingFromAHeadersMacro(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testkit.Write(t, dir, "bias.h", "enum { size = 3 };\n#define BIAS size\nstruct text { int size; };\n")
	main := testkit.Write(t, dir, "t.c", "#include \"bias.h\"\nvoid f(int *a, struct text *t) { for (int i = 0; i < t->size; i++) a[i] += BIAS; }\n")
	a := analyze(t, main, avx2)
	if l := a.fixLast(t); len(l.Fixes) == 0 || !strings.Contains(string(Apply(a.Input.Text, l.Fixes[0].Edits)), "int t_size = t->size;") {
		t.Errorf("got %+v; %s", l.Fixes, l.NoFix)
	}
}

func TestNarrowingKeepsTheArithmeticOfTheStepClause(t *testing.T) {
	t.Parallel()
	const text = `long long f(int *restrict a, long long n) {
  long long sum = 0;
  for (‹long long›«int» i = 0; i < «(int)»n; i++, sum += «(long long)»i << 40) a[i] ^= sum >> 41;
  return sum;
}`
	a := analyzeText(t, "t.c", side(text, false), append([]string{"-fno-unroll-loops"}, hexagon...))
	if l := a.fixLast(t); len(l.Fixes) == 0 || string(Apply(a.Input.Text, l.Fixes[0].Edits)) != side(text, true) {
		t.Errorf("got %+v; %s", l.Fixes, l.NoFix)
	}
}
