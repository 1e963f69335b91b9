package facts_test

import (
	"testing"

	"loopls/internal/testkit"
	"loopls/llvm/facts"
)

const walks = `
struct image { float *pixels; int width; };
void f(float *out, struct image *in, const int *index, long stride, long n) {
  float sum = 0, last = 0;
  for (long i = 1; i < n; i += 2) {
    float now = in->pixels[i * stride] + out[i >> 2] + out[index[i]];
    out[i] = sum + last;
    sum += now;
    last = now;
  }
}`

// The nominal reading must say the same of a loop before and after the optimizer has put its variables in registers.
func TestEvolutionOfLoweredAndOptimizedCode(t *testing.T) {
	want := map[string]struct {
		change facts.Change
		step   string
	}{
		"in->pixels":             {facts.Fixed, "0"},
		"in->pixels[i * stride]": {facts.Stepping, "8 * stride"},
		"out[i]":                 {facts.Stepping, "8"},
		"out[i >> 2]":            {facts.Computed, "0"},
		"out[index[i]]":          {facts.DataDependent, "0"},
	}
	for _, clang := range testkit.Clangs {
		lowered := compile(t, clang, walks, lowering...)
		optimized := compile(t, clang, walks, "-gline-tables-only", "-fno-strict-aliasing", "-fno-unroll-loops", "-fno-vectorize")
		for _, m := range []*facts.Module{lowered, optimized} {
			f := function(m, "f")
			l, seen := f.Nominal(f.Loops[0]), 0
			for _, a := range l.AllAccesses() {
				spelled := lowered.Names.Access(a.Instruction).String()
				if w, listed := want[spelled]; listed {
					seen++
					if step := l.Spell(a.Step, lowered.Names).String(); a.Change != w.change || step != w.step {
						t.Errorf("%s: %s has change %d and step %s, want %v", clang, spelled, a.Change, step, w)
					}
				}
			}
			if seen != len(want) {
				t.Errorf("%s: found %d of %d accesses", clang, seen, len(want))
			}
		}
	}
}

func TestCarry(t *testing.T) {
	f := function(compile(t, testkit.Clangs[0], walks, lowering...), "f")
	l := f.Nominal(f.Loops[0])
	for variable, want := range map[string]facts.Carry{"%i": facts.Counted, "%sum": facts.Recurrent, "%last": facts.Delayed, "%now": facts.NotCarried} {
		if got := l.Carry(variable); got != want {
			t.Errorf("%s: got %d, want %d", variable, got, want)
		}
	}
}

func TestOnlyTheExactReadingSeesWraps(t *testing.T) {
	m := compile(t, testkit.Clangs[0], `
void wraps(float *a, unsigned n) { for (unsigned i = 0; i < n; i += 2) a[i] = 0; }
void cannot(float *a, unsigned n) { for (unsigned i = 0; i < n; i++) a[i] = 0; }`, lowering...)
	for name, steps := range map[string]bool{"wraps": false, "cannot": true} {
		f := function(m, name)
		exact, nominal := f.Loop(f.Loops[0]).AllAccesses()[0], f.Nominal(f.Loops[0]).AllAccesses()[0]
		if exact.IsRegular() != steps || !nominal.IsRegular() {
			t.Errorf("%s: the exact change is %d, and the nominal one %d", name, exact.Change, nominal.Change)
		}
	}
}
