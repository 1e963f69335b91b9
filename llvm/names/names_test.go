package names_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/llvm/ir"
	"loopls/llvm/names"
)

func compile(t testing.TB, clang, file string, flags ...string) string {
	t.Helper()
	args := append([]string{"-O2", "-w", "-S", "-emit-llvm", "-fno-discard-value-names", "-o", "-", file}, flags...)
	text, err := exec.CommandContext(t.Context(), clang, args...).Output()
	if err != nil {
		t.Fatalf("%s %s: %v", clang, file, err)
	}
	return string(text)
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var lowering = []string{"-g", "-Xclang", "-disable-llvm-passes"}

// answers lists, for each function, all that Names says of its instructions.
func answers(n *names.Names, m *ir.Module) map[int][]string {
	byLine := map[int][]string{}
	for _, f := range m.Functions {
		for _, b := range f.Blocks {
			for _, in := range b.Instructions {
				if f.Subprogram != nil {
					line := f.Subprogram.Line
					byLine[line] = append(byLine[line], "expr "+n.Expr(in).String(), "base "+n.Base(in).String(), in.Op+" "+n.Value(f, in.Name).String())
				}
			}
		}
	}
	return byLine
}

// Each function of a fixture is one line, followed by what must be said of its optimized code.
func TestSpellings(t *testing.T) {
	for _, clang := range []string{"clang-15", "clang-19", "clang-22"} {
		for _, name := range []string{"spellings.c", "spellings.cpp"} {
			file := filepath.Join("testdata", name)
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			n := names.New(parse(t, compile(t, clang, file, lowering...)))
			got := answers(n, parse(t, compile(t, clang, file, "-gline-tables-only")))
			for i, line := range strings.Split(string(source), "\n") {
				_, wanted, marked := strings.Cut(line, "// ")
				for want := range strings.SplitSeq(wanted, "; ") {
					if marked && !slices.Contains(got[i+1], want) {
						t.Errorf("%s %s:%d: no %q in %q", clang, file, i+1, want, slices.Compact(slices.Sorted(slices.Values(got[i+1]))))
					}
				}
			}
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add(compile(f, "clang-22", filepath.Join("testdata", "spellings.c"), lowering...))
	f.Fuzz(func(_ *testing.T, text string) {
		if m, err := ir.Parse(text); err == nil {
			answers(names.New(m), m)
		}
	})
}
