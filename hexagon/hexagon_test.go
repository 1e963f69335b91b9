package hexagon_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/docs"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain"
)

var analyzer = analysis.New(analysis.Options{})

func analyze(t *testing.T, file string, flags []string) []loop.Loop {
	t.Helper()
	input, err := analyzer.Freeze(t.Context(), analysis.Request{File: file, Settings: toolchain.Settings{Clang: testkit.Clangs[0], Flags: flags}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Unit.Errors) > 0 {
		t.Fatal(result.Unit.Errors)
	}
	return result.Unit.Loops
}

var (
	sample      = regexp.MustCompile("(?s)```c\n((?:// (-[^\n]*)\n)?.*?)```")
	quotedLens  = regexp.MustCompile(`// ((?:no )?hardware loop.*)`)
	manualFlags = "-O2 --target=hexagon -mv68 -fno-unroll-loops"
)

// Under each code the manual has pairs of samples: a refused loop, then its cure.
func TestManual(t *testing.T) {
	for _, code := range []loop.Code{
		loop.NestDepth, loop.Call, loop.HelperCall, loop.RegisterClobber, loop.Exits, loop.NoCounter,
		loop.Layout, loop.BoundVaries, loop.MayWrap, loop.Stride, loop.WideCounter,
	} {
		t.Run(string(code), func(t *testing.T) {
			t.Parallel()
			samples := sample.FindAllStringSubmatch(docs.Section("hexagon.md", string(code)), -1)
			if len(samples) == 0 || len(samples)%2 != 0 {
				t.Fatalf("the section has %d samples", len(samples))
			}
			for i, s := range samples {
				l, lens := commentedLoop(t, s[1], strings.Fields(cmp.Or(s[2], manualFlags)))
				if !strings.HasPrefix(l.Summary, lens) {
					t.Errorf("the manual says %q, and loopls %q", lens, l.Summary)
				}
				reason := l.MainCopies()[0].Refusal(loop.PassHardwareLoop)
				if cured := i%2 == 1; cured != (reason == nil) || !cured && reason.Code != code {
					t.Errorf("sample %d is refused with %+v", i+1, reason)
				}
			}
		})
	}
}

func commentedLoop(t *testing.T, text string, flags []string) (l loop.Loop, lens string) {
	t.Helper()
	at := quotedLens.FindStringSubmatchIndex(text)
	if at == nil {
		t.Fatalf("no loop quotes its lens in:\n%s", text)
	}
	line := strings.Count(text[:at[0]], "\n") + 1
	loops := analyze(t, testkit.Write(t, t.TempDir(), "sample.c", text), flags)
	i := slices.IndexFunc(loops, func(l loop.Loop) bool { return l.Line == line })
	if i < 0 {
		t.Fatalf("no loop on line %d of:\n%s", line, text)
	}
	return loops[i], text[at[2]:at[3]]
}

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
	l.Trip = loop.Trip{Kind: loop.Exact, Expr: "50"}
	tells("the main loop never runs", "16 elements per iteration runs 3 times", "1 element per iteration runs 2 times")
}

func TestExplainPrintsThePackets(t *testing.T) {
	text := testkit.Output(t, testkit.Binary(t), "explain", "--clang", testkit.Clangs[0], "--target", "hexagon", example(t, "mixer.c")+":6")
	_, listing, _ := strings.Cut(text, "Assembly in mix (main, 1 element per iteration)")
	if packets := strings.Count(listing, "{"); !strings.Contains(listing, "} :endloop0") || !strings.Contains(text, report.Count(packets, "packet")+" per iteration") {
		t.Errorf("the listing is not the loop that was counted:\n%s", text)
	}
}
