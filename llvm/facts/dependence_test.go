package facts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
)

// describe writes a dependence as textbooks do: "read a[i - 1], write a[i]: certain (-1)".
func describe(m *facts.Module, d facts.Dependence) string {
	side := func(in *ir.Instruction) string {
		return map[string]string{"load": "read ", "store": "write "}[in.Op] + m.Names.Access(in).String()
	}
	var levels []string
	for _, level := range d.Levels {
		text := []string{"", "<", "=", "<=", ">", "<>", ">=", "*"}[level.Direction]
		if level.HasDistance {
			text = fmt.Sprint(level.Distance)
		}
		levels = append(levels, text)
	}
	certainty := []string{"none", "possible", "certain"}[d.Certainty]
	return fmt.Sprintf("%s, %s: %s (%s)", side(d.From), side(d.To), certainty, strings.Join(levels, " "))
}

const (
	row  = "for (int i = 0; i < n; i++) "
	grid = "for (int y = 1; y < k; y++) for (int x = 0; x < n - 1; x++) "
)

var nests = []struct {
	params, code string
	want         []string
}{
	{"float *a", row + "a[i] = a[i - 1];", []string{"read a[i - 1], write a[i]: certain (-1)"}},
	{"float *a", "for (int i = n; i > 0; i--) a[i] = a[i - 3];", []string{"read a[i - 3], write a[i]: certain (3)"}},
	{"float *a", "for (unsigned long i = 0; i < n; i++) a[i] = a[i + 2];", []string{"read a[i + 2], write a[i]: certain (2)"}},
	{"float *a", row + "if (i & k) a[i] = a[i + 1];", []string{"read a[i + 1], write a[i]: possible (1)"}},
	{"float *a", row + "a[2 * i] = a[2 * i + 1];", nil},
	{"float *a", row + "a[i] = a[i + n];", nil},
	{"float *a", "for (int i = 0; i < 8; i++) a[i] = a[i + 8];", nil},
	{"float *a", row + "a[i] = a[i + k];", []string{"read a[i + k], write a[i]: possible (*)"}},
	{"float *a", row + "a[i * k] = 0;", []string{"write a[i * k], write a[i * k]: possible (<>)"}},
	{"float *a, float *b", row + "a[i] = b[i];", []string{"read b[i], write a[i]: possible (*)"}},
	{"float *restrict a, float *b", row + "a[i] = b[i];", nil},
	{"float *a, int *at", row + "a[at[i]] = 0;", []string{"write a[at[i]], write a[at[i]]: possible (<>)"}},
	{"float *a", "for (unsigned char i = 0; i != k; i++) a[i] = 0;", []string{"write a[i], write a[i]: possible (<>)"}},
	{"float *a", row + "{ a[i] = 0; opaque(); }", []string{"write a[i], opaque(): possible (*)", "opaque(), opaque(): possible (*)"}},
	{"float *a", row + "{ float t = a[i]; out[0] = t; }", []string{
		"read a[i], write out[0]: possible (*)", "write t, read t: certain (0)", "write out[0], write out[0]: certain (<>)",
	}},
	{"float m[64][64]", "for (int y = 1; y < 64; y++) for (int x = 0; x < 63; x++) m[y][x] += m[y - 1][x + 1];", []string{
		"read m[y - 1][x + 1], write m[y][x]: certain (-1 1)", "read m[y][x], write m[y][x]: certain (0 0)",
	}},
	{"float m[][n]", grid + "m[y][x] = m[y - 1][x + 1];", []string{"read m[y - 1][x + 1], write m[y][x]: certain (-1 1)"}},
	{"float *m", grid + "m[y * n + x] = m[(y - 1) * n + x];", []string{"read m[(y - 1) * n + x], write m[y * n + x]: certain (-1 0)"}},
	{"float *restrict sums, float *m", grid + "sums[x] += m[y * n + x];", []string{
		"read sums[x], write sums[x]: certain (* 0)", "write sums[x], write sums[x]: certain (<> 0)",
	}},
	{"float *a", "for (int y = 0; y < 2; y++) for (int x = 0; x < 2; x++) a[x + y] = 0;", []string{
		"write a[x + y], write a[x + y]: possible (<> <>)",
	}},
	{"float **m", grid + "m[y][x] = 0;", []string{"write m[y][x], write m[y][x]: possible (* *)"}},
}

func TestDependences(t *testing.T) {
	code := "void opaque(void); float out[1];\n"
	for i, c := range nests {
		code += fmt.Sprintf("void f%d(int n, int k, %s) { %s }\n", i, c.params, c.code)
	}
	for _, clang := range testkit.Clangs {
		m := compile(t, clang, code, lowering...)
		for i, c := range nests {
			f := function(m, fmt.Sprint("f", i))
			var got []string
			for _, d := range f.Dependences(f.Loops[0]) {
				got = append(got, describe(m, d))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s: %s\n got %q\nwant %q", clang, c.code, got, c.want)
			}
		}
	}
}

// A second counter is state that an interchange would hand out in another order.
func TestDependenceThroughVariable(t *testing.T) {
	m := compile(t, testkit.Clangs[0], "void f(int n, int k, int *m) { int next = 0; "+grid+"m[y * n + x] = next++; }", lowering...)
	f := function(m, "f")
	const want = "read next, write next: certain (* *)"
	if !slices.ContainsFunc(f.Dependences(f.Loops[0]), func(d facts.Dependence) bool { return describe(m, d) == want }) {
		t.Errorf("no %q", want)
	}
}

func TestNominalReadingProvesNothing(t *testing.T) {
	f := function(compile(t, testkit.Clangs[0], "void f(int n, float *a) { "+row+"a[2 * i] = a[2 * i + 1]; }", lowering...), "f")
	l := f.Nominal(f.Loops[0])
	if all := l.AllAccesses(); l.Dependence(all[0], all[1]).Certainty != facts.Possible {
		t.Errorf("got %+v", l.Dependence(all[0], all[1]))
	}
}
