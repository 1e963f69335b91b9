package advice

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

var sse2 = []string{"-O2", "--target=x86_64-linux-gnu"}

// output builds a program from a kernel and a main function, which is in a file of its own, and runs it.
func output(t *testing.T, kernel []byte, main string, flags []string) string {
	t.Helper()
	dir := t.TempDir()
	program := filepath.Join(dir, "program")
	files := []string{testkit.Write(t, dir, "kernel.c", string(kernel)), testkit.Write(t, dir, "main.c", "int printf(const char *, ...);\n"+main)}
	testkit.Output(t, testkit.Clangs[0], slices.Concat(flags, files, []string{"-w", "-o", program, "-lmvec", "-lm"})...)
	return testkit.Output(t, program)
}

const (
	window = `double cos(double);
void window(float *w, int n) { for (int i = 0; i < n; i++) w[i] = .5 - .5 * cos(6.28 * i / n); }
`
	showWindow = `void window(float *, int);
int main(void) { float w[64]; window(w, 64); for (int i = 0; i < 64; i++) printf("%.3f ", w[i]); }
`
)

func TestNoFixCallsARoutineOfAnotherInstructionSet(t *testing.T) {
	testkit.Slow(t)
	const logs = "float logf(float);\n%svoid logs(float *a, int n) { for (int i = 0; i < n; i++) a[i] = logf(a[i]); }\n"
	harmless, targeted := strings.Replace(logs, "%s", "", 1), strings.Replace(logs, "%s", `__attribute__((target("avx2"))) `, 1)
	cases := []struct {
		name, kernel, otherFile string
		flags                   []string
		offered                 bool
	}{
		{"the loop itself", window, showWindow, sse2, false},
		{"another loop of the file", window + harmless, showWindow, sse2, false},
		{"a loop of another file", harmless, window + showWindow, sse2, false},
		{"only this function has AVX2", targeted, window + showWindow, sse2, false},
		{"the flag wakes a library that was idle", window, showWindow, append([]string{"-fveclib=libmvec"}, sse2...), false},
		{"AVX2", window, showWindow, avx2, true},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := analyzeText(t, "t.c", c.kernel, c.flags)
			l, want := a.fixLast(t), output(t, a.Input.Text, c.otherFile, c.flags)
			for _, fix := range l.Fixes {
				if got := output(t, Apply(a.Input.Text, fix.Edits), c.otherFile, slices.Concat(c.flags, fix.Flags)); got != want {
					t.Errorf("after %q it prints\n%s\nand before\n%s", fix.Title, got, want)
				}
			}
			if offered := len(l.Fixes) > 0; offered != c.offered || !offered && !strings.Contains(l.NoFix, "AVX2 routine") {
				t.Errorf("got %q; %s", titles(l), l.NoFix)
			}
		})
	}
}

// wantCandidatesAgree runs each candidate that explore finds for the last loop.
func wantCandidatesAgree(t *testing.T, kernel, main string, flags []string) {
	t.Helper()
	a := analyzeText(t, "t.c", kernel, flags)
	want := output(t, a.Input.Text, main, []string{"-O0"})
	for _, c := range must(a.Explore(t.Context(), a.last(), ExploreOptions{Trip: longTrip}))(t).Rankings[0].Candidates {
		if !c.Current && output(t, Apply(a.Input.Text, c.Edits), main, flags) != want {
			t.Errorf("%s (%s) changes the results", c.Name(), c.Result)
		}
	}
}

func TestNoCandidateCallsARoutineOfAnotherInstructionSet(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	wantCandidatesAgree(t, window, showWindow, append([]string{"-fveclib=libmvec", "-fno-math-errno"}, sse2...))
}

func TestNoCandidateRunsMoreIterationsTogetherThanVouchedFor(t *testing.T) {
	testkit.Slow(t)
	const main = `void echo(int *, int, int);
int main(void) {
  static int a[600];
  for (int i = 0; i < 600; i++) a[i] = i % 7;
  echo(a, GAP, 512);
  for (int i = 0; i < 600; i++) printf("%d ", a[i]);
}`
	cases := []struct{ name, gap, hints string }{
		{"a width", "4", "#pragma clang loop vectorize(assume_safety) vectorize_width(4)"},
		{"a count", "8", "#pragma clang loop vectorize(assume_safety) interleave_count(1)"},
		{"a macro vouches", "4", "#define SAFE _Pragma(\"clang loop vectorize(assume_safety)\")\n#pragma clang loop vectorize_width(4) interleave_count(1)\nSAFE"},
		{"a macro limits", "4", "#define FOUR _Pragma(\"clang loop vectorize_width(4)\")\n#pragma clang loop interleave(assume_safety) interleave_count(1)\nFOUR"},
		{"safelen", "4", "#pragma omp simd safelen(4)"},
		{"ivdep", "4", "#pragma GCC ivdep\n#pragma clang loop vectorize_width(4)"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			kernel := "void echo(int *a, int gap, int n) {\n" + c.hints + "\n  for (int i = 0; i < n; i++) a[i + gap] += a[i];\n}\n"
			wantCandidatesAgree(t, kernel, strings.Replace(main, "GAP", c.gap, 1), append([]string{"-fopenmp-simd"}, avx2...))
		})
	}
}
