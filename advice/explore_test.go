package advice

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

const halve = `void halve(unsigned char *restrict out, const unsigned char *in, int n) {
#pragma clang loop vectorize_width(32) interleave_count(8) distribute(disable)
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}
`

func TestExploreRanksForShortAndLongLoops(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	a := analyzeText(t, "t.c", halve, avx2)
	var steps []int
	e := must(a.Explore(t.Context(), a.last(), ExploreOptions{Progress: func(done, _ int) { steps = append(steps, done) }}))(t)
	if len(e.Rankings) != 2 || e.Basis != "llvm-mca" || len(steps) != e.Tried || !slices.IsSorted(steps) {
		t.Fatalf("got %+v after the steps %v", e, steps)
	}
	short, long := e.Rankings[0].Candidates, e.Rankings[1].Candidates
	current := short[slices.IndexFunc(short, func(c Candidate) bool { return c.Current })]
	if short[0].Cycles > current.Cycles/1.5 || !strings.Contains(long[0].Result, "vectorized 32×") && !strings.Contains(long[0].Result, "vectorized 64×") {
		t.Errorf("the best are %+v and %+v; as written: %+v", short[0], long[0], current)
	}
	text := string(Apply(a.Input.Text, short[0].Edits))
	if after := analyzeText(t, "t.c", text, avx2).last(); !strings.HasPrefix(short[0].Result, after.Summary) ||
		strings.Count(text, "#pragma") != 1 || !strings.Contains(text, "distribute(disable)") {
		t.Errorf("%s was to give %s, and gives %s", text, short[0].Result, after.Summary)
	}
}

func TestAHintMustGainMoreThanTheNoise(t *testing.T) {
	t.Parallel()
	costing := func(c Candidate, cycles float64) sample {
		return sample{c, loop.Inspection{
			Loop:   loop.Loop{Copies: []loop.Copy{{Role: loop.Main}}},
			Copies: []loop.Body{{Price: loop.Price{Cycles: cycles}, Instructions: 1}},
		}}
	}
	for cycles, want := range map[float64]string{9: "as written", 7: "unroll_count(2)"} {
		samples := []sample{costing(Candidate{Current: true}, 10), costing(Candidate{Hint: "unroll_count(2)"}, cycles)}
		if got := rank(samples, longTrip).Candidates[0].Name(); got != want {
			t.Errorf("at %v cycles against 10, the first is %s", cycles, got)
		}
	}
}

func TestExploreCountsPacketsAtTheLoopsOwnTripCount(t *testing.T) {
	t.Parallel()
	a := analyzeText(t, "t.c", "void f(int *restrict a) { for (int i = 0; i < 1000; i++) a[i] += i; }", hexagon)
	e := must(a.Explore(t.Context(), a.last(), ExploreOptions{}))(t)
	if len(e.Rankings) != 1 || e.Rankings[0].Trip != 1000 || e.Basis != "packets" || len(e.Rankings[0].Candidates) < 3 || e.Rankings[0].Candidates[0].Cycles == 0 {
		t.Errorf("got %+v", e)
	}
}

func TestExploreStopsWhenCancelled(t *testing.T) {
	t.Parallel()
	a := analyzeText(t, "t.c", halve, avx2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := a.Explore(ctx, a.last(), ExploreOptions{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExploreUsesGCCsPragmas(t *testing.T) {
	testkit.Slow(t)
	const text = "void gain(float *v, int n) {\n#pragma clang loop vectorize(enable)\n  for (int i = 0; i < n; i++) v[i] *= 3;\n}\n" +
		"void half(float *v, int n) {\n  for (int i = 0; i < n; i++) v[i] /= 2;\n}\n"
	settings := toolchain.Settings{GCC: "gcc-12", Flags: []string{"-O2", "-march=x86-64-v3", "-fopenmp-simd"}}
	in := must(analyzer.Freeze(t.Context(), analysis.Request{File: testkit.Write(t, t.TempDir(), "t.c", text), Settings: settings}))(t)
	a := Advisor{Analyzer: analyzer, Input: in, Result: must(analyzer.Analyze(t.Context(), in))(t)}
	for i, best := range []string{"GCC unroll", "omp simd"} {
		e := must(a.Explore(t.Context(), a.Result.Unit.Loops[i], ExploreOptions{Trip: 1000}))(t)
		first := e.Rankings[0].Candidates[0]
		edited := string(Apply(in.Text, first.Edits))
		if !strings.HasPrefix(first.Hint, best) || !strings.Contains(edited, e.Pragma+" "+first.Hint+"\n") || strings.Count(edited, "clang loop") != 1 {
			t.Errorf("the best hint is %q, and gives:\n%s", first.Hint, edited)
		}
	}
}
