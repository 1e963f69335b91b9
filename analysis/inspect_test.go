package analysis

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

const inspected = `void use(float);
void add(float *restrict a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
float chain(const float *a, int n) {
  float product = 1;
  for (int i = 0; i < n; i++)
    product = product * a[i] + 1;
  return product;
}
void calls(float x, int n) {
  for (int i = 0; i < n; i++)
    use(x *= 3);
}
void twice(float *restrict a, const float *b, int n) {
#pragma clang loop vectorize_width(8) interleave_count(2) unroll_count(4)
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
`

func inspectAll(t *testing.T, clang, target string) []loop.Inspection {
	t.Helper()
	a, path := New(Options{}), testkit.Write(t, t.TempDir(), "in spected.c", inspected)
	in, err := a.Freeze(t.Context(), Request{
		File: path, Target: target, Detailed: true,
		Settings: toolchain.Settings{Clang: clang, Flags: []string{"-O2"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	result, err := a.Analyze(t.Context(), in)
	if err != nil || len(result.Unit.Loops) != 4 {
		t.Fatal(err, result)
	}
	if _, kept := a.detailed.Recall(in); !kept {
		t.Error("Analyze did not keep its code, so Inspect compiles again")
	}
	var all []loop.Inspection
	for _, l := range result.Unit.Loops {
		inspection, err := a.Inspect(t.Context(), in, l)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, inspection)
	}
	return all
}

func TestInspect(t *testing.T) {
	testkit.Slow(t)
	for _, c := range []struct {
		clang, target, instruction string
		elements                   int
	}{
		{"clang-22", "x86-64-v3", "vaddps", 32},
		{"clang-19", "neon", "fadd v", 8},
		{"clang-15", "neon", "fadd v", 8},
		{"clang-22", "rvv", "vfadd.vv", 8},
		{"clang-22", "hexagon", "sfadd", 1},
	} {
		t.Run(c.clang+" "+c.target, func(t *testing.T) {
			add := inspectAll(t, c.clang, c.target)[0]
			body := add.Copies[0]
			at := slices.IndexFunc(body.Assembly, func(l loop.Line) bool { return strings.Contains(l.Text, c.instruction) })
			if at < 0 || body.Assembly[at].Source.File != add.Loop.File || body.Assembly[at].Source.Line < 3 {
				t.Errorf("no %s from the loop in %v", c.instruction, body.Assembly)
			}
			if body.Elements != c.elements || body.Cycles <= 0 || body.Instructions == 0 || len(body.IRBefore) == 0 || len(body.IRAfter) == 0 {
				t.Errorf("got %+v", body)
			}
			if spills := add.Loop.Copies[0].Spills; spills == nil || *spills != 0 {
				t.Errorf("got spills %v, want 0", spills)
			}
		})
	}
}

func TestInspectNamesWhatLimitsALoop(t *testing.T) {
	all := inspectAll(t, "clang-22", "x86-64-v3")
	add, chain, calls := all[0], all[1].Copies[0], all[2]
	if epilogue := add.Copies[1]; epilogue.Elements != 4 {
		t.Errorf("the vector epilogue has %d elements, want 4", epilogue.Elements)
	}
	if !slices.ContainsFunc(all[3].Copies, func(b loop.Body) bool { return b.Elements == 16 }) {
		t.Error("the unrolled vector loop has no remainder of 16 elements")
	}
	if !strings.Contains(chain.Bottleneck, "wait") || chain.Cycles < 4*float64(chain.Elements) {
		t.Errorf("a chain of multiply-adds: %v cycles for %d, %q", chain.Cycles, chain.Elements, chain.Bottleneck)
	}
	// No vector register survives a call on x86-64.
	if c := calls.Loop.Copies[0]; *c.Spills != 1 || *c.Reloads == 0 || calls.Copies[0].Cycles != 0 {
		t.Errorf("a call: %d spills, %d reloads, %v cycles", *c.Spills, *c.Reloads, calls.Copies[0].Cycles)
	}
}

func TestMissingSimulatorIsNamed(t *testing.T) {
	clang := testkit.Write(t, t.TempDir(), "clang", "#!/bin/sh\nexec clang-22 \"$@\"\n")
	if err := os.Chmod(clang, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(clang))
	first := inspectAll(t, clang, "")[0]
	if body := first.Copies[0]; body.Instructions == 0 || body.Cycles != 0 || !strings.Contains(body.Bottleneck, "llvm-mca is not installed") {
		t.Errorf("got %+v", body)
	}
}
