package main

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
)

const mixedLoops = `void notify(int);
static inline void unused(int *v) { while (*v) v++; }
void calls(int n) { for (int i = 0; i < n; i++) notify(i); }
void rows(int *v, int n) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) v[y * n + x] += x;
}
void hinted(int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) notify(i);
}
`

func TestFolderLeadsWithWhatCanBeActedOn(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", mixedLoops)
	writeEntries(t, "-O2 a.c")
	folded := invoke(t, "check", "--fixes", ".").expect(t, 0,
		"left out: 3 loops (1 done, 1 outer, 1 unused), and why no fix was found for", "5 loops in 1 file", "commonest causes: 2 call").out
	if !strings.HasPrefix(folded, "a.c:10:3 in hinted") || strings.Contains(folded, "in rows") || strings.Contains(folded, "no fix:") {
		t.Errorf("the folder's report is:\n%s", folded)
	}
	for _, whole := range [][]string{{"--all", "."}, {"a.c"}, {".", "a.c"}} {
		invoke(t, append([]string{"check", "--fixes"}, whole...)...).expect(t, 0, "in unused", "a.c:5:3 in rows", "✓ vectorized", "no fix:")
	}
	invoke(t, "check", "--outcome", "done", ".").expect(t, 0, "✓ vectorized")
	if loops := invoke(t, "check", "--format", "json", ".").report(t).Units[0].Loops; len(loops) != 5 {
		t.Errorf("JSON has %d loops", len(loops))
	}
}

func TestLoopThatIsScalarInSomeCopiesIsNotDone(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", `static inline void add(int *v, int n) { for (int i = 0; i < n; i++) v[i] += i; }
void any(int *v, int n) { add(v, n); }
void three(int *v) { add(v, 3); }
`)
	invoke(t, "check", "a.c", "--", "-O2", "-fno-slp-vectorize").expect(t, 0, "~ vectorized", "1 partly")
}

func TestExplainShowsAssemblyOnEveryTarget(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", strings.Replace(gainLoop, "*= by", "= by / v[i]", 1))
	invoke(t, "explain", "--target", "avx2", "--target", "neon", "a.c:2").expect(t, 0, "Assembly in gain (main)", "vdivps", "fdiv", "the unit that runs `vdivps`")
	invoke(t, "explain", "--gcc", "gcc-12", "a.c:2", "--", "-O3").expect(t, 0, "Assembly in gain (main)", "divps")
}

func TestMergeNotesAChangedSource(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", gainLoop)
	saveBaseline(t, "a.c")
	write(t, "a.c", "\ufeff"+strings.ReplaceAll(gainLoop, "\n", " // caf\xe9\r\n"))
	if out := invoke(t, "merge", "--format", "text", "old.json").expect(t, 0, "for (").out; strings.Contains(out, "has changed") {
		t.Errorf("only comments and line ends changed, but:\n%s", out)
	}
	write(t, "a.c", "\n"+gainLoop)
	if out := invoke(t, "merge", "--format", "text", "old.json").expect(t, 0, "a.c has changed since").out; strings.Contains(out, "void gain") {
		t.Errorf("another line is quoted:\n%s", out)
	}
}

func TestEachLoopIsListedOnceWithAllItsTargets(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", `void notify(int);
#define TWO for (int i = 0; i < n; i++) v[i] += i; for (int j = 0; j < n; j++) notify(j);
void two(int *v, int n) { TWO }
void twins(int *v, int n) {
#ifdef __aarch64__
  for (int i = 0; i < n; i++) v[i] *= i;
#endif
  for (int i = 0; i < n; i++) notify(i);
}
`)
	writeEntries(t, "-O2 a.c")
	out := invoke(t, "check", "--target", "avx2", "--target", "neon", ".").expect(t, 0, "left out: 2 loops (2 done)", "4 loops in 1 file, 7 verdicts").out
	if strings.Count(out, " in two") != 1 || strings.Count(out, " in twins") != 1 {
		t.Errorf("a loop is listed for each target:\n%s", out)
	}
}
