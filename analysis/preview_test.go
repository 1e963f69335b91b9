package analysis

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

// ballast makes a file large enough for a slice to pay.
var ballast = "int ballast(int x) { return " + strings.Repeat("x + ", 3000) + "x; }\n"

// sliced is a file on disk, with the analysis of its first text.
type sliced struct {
	*testing.T
	analyzer *Analyzer
	in       Input
	whole    *Result
}

func openSliced(t *testing.T, dir, name, text string, flags ...string) sliced {
	t.Helper()
	s := sliced{T: t, analyzer: New(Options{CacheDir: t.TempDir()})}
	var err error
	request := Request{File: testkit.Write(t, dir, name, text), Settings: toolchain.Settings{Clang: testkit.Clangs[0], Flags: append(flags, "-O2")}}
	if s.in, err = s.analyzer.Freeze(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	s.whole = s.analyze(s.in)
	return s
}

func (s sliced) analyze(in Input) *Result {
	s.Helper()
	result, err := s.analyzer.Analyze(s.Context(), in)
	if err != nil || len(result.Unit.Errors) > 0 {
		s.Fatal(err, result.Unit.Errors)
	}
	return result
}

func (s sliced) edit(old, text string) Input {
	s.Helper()
	if !strings.Contains(string(s.in.Text), old) {
		s.Fatalf("no %q to edit", old)
	}
	in := s.in
	in.Text = []byte(strings.Replace(string(in.Text), old, text, 1))
	return in
}

func verdictsOf(loops []loop.Loop, function string) []string {
	var verdicts []string
	for _, l := range loops {
		if function == "" || l.Function == function {
			verdicts = append(verdicts, strings.Join([]string{l.Place(), l.Fingerprint, l.Summary}, " "))
		}
	}
	return verdicts
}

func (s sliced) preview(in Input, previous *Result, lines ...int) []string {
	s.Helper()
	preview, err := s.analyzer.Preview(s.Context(), in, previous, lines)
	if err != nil {
		s.Fatal(err)
	}
	if preview == nil {
		return nil
	}
	return verdictsOf(preview.Loops, "")
}

// agrees checks that the preview of an edit has the final verdicts of one function, and no others.
func (s sliced) agrees(function, old, text string) {
	s.Helper()
	in := s.edit(old, text)
	if got, want := s.preview(in, s.whole), verdictsOf(s.analyze(in).Unit.Loops, function); want == nil || !slices.Equal(got, want) {
		s.Errorf("after %q:\ngot  %q\nwant %q", text, got, want)
	}
}

const mixer = `static int length = 4;
void set_length(int n) { length = n; }
static inline void scale(float *v, int n) {
  for (int i = 0; i < n; i++) v[i] *= 2;
}
void scale_four(float *v) { scale(v, 4); }
void scale_some(float *v, int n) { scale(v, n); }
void fill(int *restrict v) {
  for (int i = 0; i < length; i++) v[i] += i;
}
static int twice(int x) { return 2 * x; }
void spread(int *v, const int *at, int n) {
  for (int i = 0; i < n; i++) v[i] += at[at[i]];
}
int other(int x) { return twice(x) + twice(x + 1); }
void total(int *v, int n) {
  for (int i = 0; i < n; i++) v[i] = ballast(v[i]);
}
`

func TestPreviewEqualsTheWholeCompile(t *testing.T) {
	testkit.Slow(t)
	for _, flags := range [][]string{{"-march=x86-64-v3"}, {"--target=hexagon"}} {
		s := openSliced(t, t.TempDir(), "mixer.c", "__attribute__((noinline)) "+ballast+mixer, flags...)
		s.agrees("scale", "*= 2", "*= 3")                                                      // Inlined into callers that disagree.
		s.agrees("fill", "+= i", "-= i")                                                       // Its bound is stored to outside the slice.
		s.agrees("spread", "spread(int *v", "\nspread(int *restrict v")                        // The signature, and lines move.
		s.agrees("spread", "at[at[i]]", "twice(at[i])")                                        // A call that the whole compile has not seen.
		s.agrees("total", "v[i] = ballast", "v[i] ^= ballast")                                 // Its callee is left out.
		s.agrees("fill", "  for (int i = 0; i < l", "#pragma unroll 2\nfor (int i = 0; i < l") // A hint.
	}
}

func TestPreviewOnOpenAnswersForTheVisibleLines(t *testing.T) {
	s := openSliced(t, t.TempDir(), "mixer.c", ballast+mixer)
	if got := s.preview(s.in, nil, 5); got != nil {
		t.Errorf("the whole result is cached, yet got %q", got)
	}
	s.analyzer = New(Options{})
	for line, function := range map[int]string{5: "scale", 10: "fill"} {
		if got, want := s.preview(s.in, nil, line), verdictsOf(s.whole.Unit.Loops, function); !slices.Equal(got, want) {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
}

func TestPreviewBesideAFunctionThatIncludesAFile(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, dir, "cases.inc", "#define STEP 3\n")
	s := openSliced(t, dir, "mixer.c", "__attribute__((noinline)) "+strings.Replace(ballast, "{", "{\n#include \"cases.inc\"\n", 1)+mixer)
	s.agrees("fill", "+= i", "+= i * STEP")
}

func TestNoPreview(t *testing.T) {
	s := openSliced(t, t.TempDir(), "mixer.c", ballast+mixer)
	for why, in := range map[string]Input{
		"it does not compile":           s.edit("*= 2", "*= "),
		"the slice is most of the file": s.edit("return x + ", "for (;;) return x - "),
		"the function has no loop":      s.edit("length = n", "length = n + 1"),
	} {
		if got := s.preview(in, s.whole); got != nil {
			t.Errorf("%s, yet got %q", why, got)
		}
	}
}

func TestNoPreviewWhereNoSliceIsSmaller(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, dir, "bulk.h", "int ballast(int x) { "+strings.Repeat("if (x % 3) x++; ", 30)+"return x; }\n")
	elsewhere, oldStyle := "#include \"bulk.h\"\n"+strings.Replace(ballast, "ballast", "padding", 1), strings.Replace(ballast, "(int x)", "(x) int x;", 1)
	for _, bulk := range []string{elsewhere, oldStyle, "int ballast(int x) { return x; }\n"} {
		s := openSliced(t, dir, "mixer.c", bulk+mixer)
		if got := s.preview(s.edit("+= i", "-= i"), s.whole); got != nil {
			t.Errorf("with %.20q, got %q", bulk, got)
		}
	}
}

func TestPreviewWithAPrecompiledPreamble(t *testing.T) {
	testkit.Slow(t)
	dir := t.TempDir()
	header := testkit.Write(t, dir, "taps.h", "#define TAPS 4\n#define SCALAR _Pragma(\"clang loop vectorize(disable)\")\n")
	s := openSliced(t, dir, "filter.cpp", `#ifndef NO_FILTER
#include <vector>
#include "taps.h"
#ifdef _WIN32
#include <windows.h>
static int unused;
#endif
namespace dsp {
struct Filter { std::vector<int> taps; Filter(int n); int sum() const; void scale(); };
Filter::Filter(int n) : taps(n) { }
int Filter::sum() const {
  int total = 0;
  for (int tap : taps) total += tap;
  return total;
}
void Filter::scale() {
  for (int i = 0; i < TAPS; i++) taps[i] *= 3;
}
}
#endif
`)
	preambles := func() int {
		t.Helper()
		found, _ := filepath.Glob(filepath.Join(s.analyzer.Resolver.CacheDir, "preambles", "*.pch"))
		return len(found)
	}
	if err := s.analyzer.Prepare(t.Context(), s.in, s.whole); err != nil || preambles() != 1 {
		t.Fatal(err, preambles())
	}
	s.agrees("dsp::Filter::sum", "total += tap", "total ^= tap")
	s.agrees("dsp::Filter::sum", "  for (int tap", "SCALAR for (int tap")

	if err := os.WriteFile(header, []byte("#define TAPS 4000\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := s.preview(s.edit("*= 3", "*= 5"), s.whole); got != nil || preambles() != 0 {
		t.Errorf("a header changed, yet got %q and kept %d preambles", got, preambles())
	}
}
