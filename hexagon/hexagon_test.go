package hexagon_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain"
)

var analyzer = analysis.New(analysis.Options{})

func analyze(t *testing.T, file string, flags []string) []loop.Loop {
	t.Helper()
	unit := analyzeUnit(t, file, flags)
	if len(unit.Errors) > 0 {
		t.Fatal(unit.Errors)
	}
	return unit.Loops
}

func analyzeUnit(t *testing.T, file string, flags []string) loop.Unit {
	t.Helper()
	input, err := analyzer.Freeze(t.Context(), analysis.Request{File: file, Settings: toolchain.Settings{Clang: testkit.Clangs[0], Flags: flags}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return result.Unit
}

const scalarFlags = "-O2 --target=hexagon -mv68 -fno-unroll-loops"

func TestStoryOfAnHVXLoop(t *testing.T) {
	file := testkit.Write(t, t.TempDir(), "dot.c", `int dot(const short *a, const short *b, int n) {
  a = __builtin_assume_aligned(a, 128);
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}`)
	l := analyze(t, file, strings.Fields("-O2 --target=hexagon -mv69 -mhvx -fvectorize"))[0]
	tells := func(wants ...string) {
		t.Helper()
		story := report.Story(loop.Unit{}, l, nil).Text()
		for _, want := range wants {
			if !strings.Contains(story, want) {
				t.Errorf("no %q in:\n%s", want, story)
			}
		}
	}
	tells("uses 128-byte HVX registers", "aligned to 128 bytes: the load of `b[i]`\n", "the main loop runs from a count of 128 up", ", lane by lane")
	l.Trip = loop.Trip{Kind: loop.Exact, Expr: loop.Int(50)}
	tells("the main loop never runs", "16 elements per iteration runs 3 times", "1 element per iteration runs 2 times")
}

func TestExplainPrintsThePackets(t *testing.T) {
	text := testkit.Output(t, testkit.Binary(t), "explain", "--clang", testkit.Clangs[0], "--target", "hexagon", example(t, "mixer.c")+":6")
	_, listing, _ := strings.Cut(text, "Assembly in mix (main, 1 element per iteration)")
	if packets := strings.Count(listing, "{"); !strings.Contains(listing, "} :endloop0") || !strings.Contains(text, report.Count(packets, "packet")+" per iteration") {
		t.Errorf("the listing is not the loop that was counted:\n%s", text)
	}
}

func TestErrorsHaveAPlaceAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"void f(int n) {\n  while (n--) __asm__ volatile(\"bogus r1\");\n}": "unrecognized instruction",
		"#include <hexagon_types.h>\nHVX_Vector v;":                         "`-mhvx`",
	} {
		got := analyzeUnit(t, testkit.Write(t, t.TempDir(), "a.c", text), strings.Fields(scalarFlags)).Errors
		if len(got) != 1 || got[0].Line != 2 || !strings.Contains(got[0].Message, want) {
			t.Errorf("want %q on line 2, got %+v", want, got)
		}
	}
}

// Tail duplication gives the loop in stbi__hdr_test_core a second entry.
func TestRealLoopsHaveFigures(t *testing.T) {
	testkit.Slow(t)
	header, err := os.ReadFile("/usr/include/stb/stb_image.h")
	if err != nil {
		t.Fatal(err)
	}
	file := testkit.Write(t, t.TempDir(), "hdr.c", "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_ONLY_HDR\n"+string(header))
	loops := analyze(t, file, strings.Fields("-O2 --target=hexagon -mv68"))
	i := slices.IndexFunc(loops, func(l loop.Loop) bool { return l.Function == "stbi__hdr_test_core" })
	for _, c := range loops[i].Copies {
		if c.Machine == nil || c.Machine.Packets <= c.Machine.FewestPackets || !c.Machine.Partial {
			t.Errorf("in %s: got %+v", c.Function, c.Machine)
		}
	}
}

func TestEpiloguesCountTheirLanes(t *testing.T) {
	file := testkit.Write(t, t.TempDir(), "a.c", "void triple(short *a, int n) {\n  for (int i = 0; i < n; i++) a[i] *= 3;\n}")
	for _, clang := range testkit.Clangs {
		text := testkit.Output(t, testkit.Binary(t), "explain", "--clang", clang, "--target", "hexagon-hvx", "--trip", "48", file+":2")
		if !regexp.MustCompile(`a remainder of (8 elements per iteration runs 6|16 elements per iteration runs 3) times`).MatchString(text) {
			t.Errorf("%s:\n%s", clang, text)
		}
	}
}

func TestStories(t *testing.T) {
	file := testkit.Write(t, t.TempDir(), "a.c", `#include <hexagon_types.h>
void add(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++) out[i] += in[i];
}
void copy(short *out, const short *in, int n) {
  for (int i = 0; i < n; i += 64) *(HVX_Vector *)(out + i) = *(HVX_UVector *)(in + i);
}
void square(int *restrict out, const int *in, int n) {
#pragma clang loop pipeline(disable) unroll(disable) vectorize(disable)
  for (int i = 0; i < n; i++) out[i] = in[i] * in[i];
}`)
	loops := analyze(t, file, strings.Fields("-O2 --target=hexagon -mv69 -mhvx -fvectorize"))
	for i, want := range []string{
		"up to 56: 1.5 packets per element, lane by lane\n  - a remainder of 1 element", // The scalar loop's unrolled part gets nothing.
		"128 bytes: the load of `*(HVX_UVector *)(in + i)`\n",
		"it stands beside a hint for the vectorizer",
	} {
		if story := report.Story(loop.Unit{}, loops[i], nil).Text(); !strings.Contains(story, want) {
			t.Errorf("no %q in:\n%s", want, story)
		}
	}
	if items := report.AtTrip(loops[0], 64).Items; !strings.Contains(items[0], "1 time with a count of 64, too few to reach its pipelined kernel") {
		t.Errorf("got %q", items)
	}
}
