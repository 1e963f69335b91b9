package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func measured(t *testing.T, flags ...string) string {
	t.Helper()
	var lines []string
	args := append([]string{"check", "--clang", "clang-22", "--format", "json", "counts.c", "--", "-O2"}, flags...)
	for _, l := range invoke(t, args...).expect(t, 0).report(t).Units[0].Loops {
		if l.Profile != nil {
			lines = append(lines, fmt.Sprintf("%s %d/%g", l.Function, l.Profile.Hotness, l.Profile.AverageTrip))
		}
	}
	return strings.Join(lines, ", ")
}

func TestInstrumentedProfiles(t *testing.T) {
	testkit.Slow(t)
	for generate, use := range map[string]string{"-fprofile-instr-generate": "-fprofile-instr-use", "-fprofile-generate": "-fprofile-use"} {
		t.Run(use, func(t *testing.T) {
			enter(t)
			write(t, "counts.c", read(t, filepath.Join(repository, "testdata/profile/counts.c")))
			t.Setenv("LLVM_PROFILE_FILE", "run.profraw")
			tool(t, "clang-22 -O2 counts.c -o counts "+generate)
			tool(t, "./counts")
			tool(t, "llvm-profdata-22 merge run.profraw -o run.profdata")
			const want = "cold 3/3, hot 40/20, hot 1920/48, search 7/7, digits 5/5, never 0/0"
			if got := measured(t, use+"=run.profdata"); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if text := invoke(t, "check", "--clang", "clang-22", "counts.c", "--", "-O2", use+"=run.profdata").out; !strings.HasPrefix(text, "counts.c:11:5") {
				t.Errorf("the hottest loop is not first:\n%s", text)
			}
			invoke(t, "explain", "--clang", "clang-22", "counts.c:11", "--", "-O2", use+"=run.profdata").expect(t, 0, "measured 48 on average")
		})
	}
}

func TestSampleProfile(t *testing.T) {
	enter(t)
	write(t, "counts.c", "int sum(const int *p, int n) {\n  int s = 0, i = 0;\n  while (i < n)\n    s += p[i++];\n  return s;\n}\n")
	for _, trip := range []int{20, 30} {
		write(t, "samples.prof", fmt.Sprintf("sum:9999:100\n 1: 100\n 2: %d\n 3: %d\n 4: 100\n", 100*trip+100, 100*trip))
		if got, want := measured(t, "-fprofile-sample-use=samples.prof"), fmt.Sprintf("sum %d/%d", 100*trip+100, trip); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
