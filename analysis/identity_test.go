package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loopls/loop"
	"loopls/report"
)

const (
	identityHead = "#include <algorithm>\n#define EACH(i, n) for (int i = 0; i < n; i++)\nvoid use(int);\n"
	twinLoops    = `void twins(int *a, int *b, int n) {
  for (int i = 0; i < n; i++) a[i] += 7;
  for (int i = 0; i < n; i++) use(b[i] << 2);
}
`
	hiddenLoops = `int hidden(int *a, _Atomic float *sum, int n) {
  EACH(i, n) use(a[i]);
again:
  use(n);
  if (--n > 9) goto again;
  *sum *= 2;
  return std::count(a, a + n, 3);
}
`
)

func TestIdentity(t *testing.T) {
	loopsOf := func(text string) []loop.Loop {
		// Each text lies in another folder.
		loops := openSliced(t, t.TempDir(), "a.cpp", identityHead+text).whole.Unit.Loops
		return loop.MapFiles([]loop.Loop(loops), func(string) string { return "a.cpp" })
	}
	before := loopsOf(twinLoops + hiddenLoops)
	edit := strings.NewReplacer(
		"(int i = 0; i < n; i++) a[i] += 7;", "(int i=0;\n i<n; /* all */ i++) { a[i] += 7 * n; }",
		"  for (int i = 0; i < n; i++) use(b", "while (*b) use(*b++);\n#pragma nounroll\nfor (int i = 0; i < n; i++) use(b",
		"use(a[i])", "use(a[i] + 1)", "  use(n);", "use(n); use(1);",
	)
	after := loopsOf("\n\n" + edit.Replace(hiddenLoops+twinLoops))
	var fingerprints []int
	for _, l := range after {
		fingerprints = append(fingerprints, slices.IndexFunc(before, func(old loop.Loop) bool { return old.Fingerprint == l.Fingerprint }))
	}
	// The compiler's, the macro's, the goto and the library's loop; then the twins, around the new one.
	const want = "[2 3 4 5 0 -1 1]"
	if matched := report.Match(before, after); fmt.Sprint(fingerprints) != want || fmt.Sprint(matched) != want {
		t.Errorf("fingerprints give %v and Match %v, want %s", fingerprints, matched, want)
	}

	after = loopsOf(strings.Replace(twinLoops, "  for", "for (int i = 0; i < n; i++) b[i] = a[n - i];\n  for", 1))
	if got := report.Match(before, after); !slices.Equal(got, []int{-1, 0, 1}) {
		t.Errorf("with a third twin first, got %v", got)
	}
}
