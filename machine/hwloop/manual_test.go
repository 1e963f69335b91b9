package hwloop_test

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

var (
	analyzer   = analysis.New(analysis.Options{})
	sample     = regexp.MustCompile("(?s)```c\n((?:// (-[^\n]*)\n)?.*?)```")
	quotedLens = regexp.MustCompile(`// ((?:(?:no )?hardware loop|not tail-predicated).*)`)
)

const (
	hexagonFlags = "-O2 --target=hexagon -mv68 -fno-unroll-loops"
	cortexFlags  = "-O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard"
)

var manual = []struct {
	page, flags string
	pass        loop.Pass
	codes       string
}{
	{
		"hexagon.md", hexagonFlags, loop.PassHardwareLoop,
		"nest-depth call helper-call register-clobber exits no-counter layout bound-varies may-wrap stride wide-counter",
	},
	{
		"cortex-m.md", cortexFlags, loop.PassHardwareLoop,
		"nest-depth call helper-call register-clobber exits no-counter bound-varies wide-counter may-wrap too-long layout",
	},
	{"cortex-m.md", cortexFlags, loop.PassTailPredication, "scalar-tail mask-count unmasked unsupported-operation"},
}

// Under each code the manual has pairs of samples: a refused loop, then its cure.
func TestManual(t *testing.T) {
	testkit.Slow(t)
	for _, part := range manual {
		for code := range strings.FieldsSeq(part.codes) {
			t.Run(part.page+"/"+code, func(t *testing.T) {
				t.Parallel()
				samples := sample.FindAllStringSubmatch(docs.Section(part.page, code), -1)
				if len(samples) == 0 || len(samples)%2 != 0 {
					t.Fatalf("the section has %d samples", len(samples))
				}
				for i, s := range samples {
					l, lens := commentedLoop(t, s[1], strings.Fields(cmp.Or(s[2], part.flags)))
					if !strings.Contains(" · "+l.Summary, " · "+lens) {
						t.Errorf("the manual says %q, and loopls %q", lens, l.Summary)
					}
					reason := l.MainCopies()[0].Refusal(part.pass)
					if cured := i%2 == 1; cured != (reason == nil) || !cured && string(reason.Code) != code {
						t.Errorf("sample %d is refused with %+v", i+1, reason)
					}
					for _, f := range report.Findings(l) {
						if f.Pass == part.pass && f.Page() != part.page {
							t.Errorf("sample %d sends its reader to %s", i+1, f.Page())
						}
					}
				}
			})
		}
	}
}

func commentedLoop(t *testing.T, text string, flags []string) (l loop.Loop, lens string) {
	t.Helper()
	at := quotedLens.FindStringSubmatchIndex(text)
	if at == nil {
		t.Fatalf("no loop quotes its lens in:\n%s", text)
	}
	file := testkit.Write(t, t.TempDir(), "sample.c", text)
	input, err := analyzer.Freeze(t.Context(), analysis.Request{File: file, Settings: toolchain.Settings{Clang: testkit.Clangs[0], Flags: flags}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	line := strings.Count(text[:at[0]], "\n") + 1
	i := slices.IndexFunc(result.Unit.Loops, func(l loop.Loop) bool { return l.Line == line })
	if i < 0 {
		t.Fatalf("no loop on line %d (%v) of:\n%s", line, result.Unit.Errors, text)
	}
	return result.Unit.Loops[i], text[at[2]:at[3]]
}
