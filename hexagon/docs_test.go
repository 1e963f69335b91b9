package hexagon_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/docs"
	"loopls/loop"
	"loopls/toolchain"
)

var analyzer = analysis.New(analysis.Options{})

func analyze(t *testing.T, clang, file string, flags []string) []loop.Loop {
	t.Helper()
	input, err := analyzer.Freeze(t.Context(), analysis.Request{File: file, Settings: toolchain.Settings{Clang: clang, Flags: flags}})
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

func write(t *testing.T, name, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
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
	loops := analyze(t, "clang-22", write(t, "sample.c", text), flags)
	i := slices.IndexFunc(loops, func(l loop.Loop) bool { return l.Line == line })
	if i < 0 {
		t.Fatalf("no loop on line %d of:\n%s", line, text)
	}
	return loops[i], text[at[2]:at[3]]
}
