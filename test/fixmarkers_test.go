package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/internal/lists"
	"loopls/internal/testkit"
	"loopls/internal/userfile"
	"loopls/loop"
)

func (m markedLine) fixes() []loop.Fix {
	return collect(m.loops, func(l loop.Loop) []loop.Fix { return l.Fixes })
}

// markerComment is left out of an edit, since a rewrite may copy the very marker that asks about it.
var markerComment = regexp.MustCompile(`//@.*`)

func (m markedLine) offers(text string) bool {
	return slices.ContainsFunc(m.fixes(), func(f loop.Fix) bool {
		return anyContains(f.Flags, text) || anyContains(lists.Map(f.Edits, func(e loop.Edit) string { return markerComment.ReplaceAllString(e.Text, "") }), text)
	})
}

func parseFix(groups []string) (check, error) {
	pass := groups[0]
	return func(m markedLine) bool {
		return len(m.fixes()) > 0 && lists.All(m.loops, func(l loop.Loop) bool {
			return lists.All(l.Fixes, func(f loop.Fix) bool { return m.fixWorks(l, f, pass) })
		})
	}, declared[loop.Pass](pass)
}

// fixWorks applies a fix, and looks at the loop's function again.
func (m markedLine) fixWorks(l loop.Loop, fix loop.Fix, pass string) bool {
	loops := m.runs.with(m.t, fix).analyze(m.t)
	after := markedLine{loops: lists.Filter(loops, func(other loop.Loop) bool { return other.Function == l.Function })}
	harmed := slices.ContainsFunc(after.loops, func(other loop.Loop) bool { return other.Warns(loop.WrongCode, loop.Scalarized, loop.Slower) })
	return !harmed && slices.ContainsFunc(after.results(pass, ""), loop.Result.Applied)
}

// with returns the build of a copy of the case to which a fix has been applied.
func (b build) with(t *testing.T, fix loop.Fix) build {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(b.path))); err != nil {
		t.Fatal(err)
	}
	for _, edits := range lists.GroupBy(fix.Edits, func(e loop.Edit) string { return e.File }) {
		path := filepath.Join(dir, filepath.Base(edits[0].File))
		text, err := os.ReadFile(path)
		if err == nil {
			err = userfile.Edit(path, text, edits)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return build{filepath.Join(dir, filepath.Base(b.path)), b.compiler, slices.Concat(b.flags, fix.Flags)}
}

// The data that testdata/run.h gives a case's main.
const (
	wholeNumbers    = "-UROUNDING"
	floatsThatRound = "-DROUNDING"
)

func (m markedLine) allFixesKeepOutput() bool {
	return lists.All(m.fixes(), m.runs.keepsOutput(m.t, wholeNumbers))
}

func (m markedLine) someFixKeepsRounding() bool {
	return slices.ContainsFunc(m.fixes(), m.runs.keepsOutput(m.t, floatsThatRound))
}

// A runner runs a case's main, before and after fixes.
type runner struct {
	build
	unfixed map[string]string // What it prints as it is written, for each kind of data.
}

// keepsOutput returns a test of whether the case prints the same with a fix as without.
func (r *runner) keepsOutput(t *testing.T, data string) func(loop.Fix) bool {
	t.Helper()
	if r.unfixed == nil {
		r.unfixed = map[string]string{}
	}
	if r.unfixed[data] == "" {
		printed, err := r.run(t, data)
		if err != nil || printed == "" {
			t.Fatalf("the case needs a main under `#ifdef RUN` that prints its results (%v):\n%s", err, printed)
		}
		r.unfixed[data] = printed
	}
	return func(fix loop.Fix) bool {
		printed, err := r.with(t, fix).run(t, data)
		if err != nil {
			t.Logf("with the fix %q: %v\n%s", fix.Title, err, printed)
		}
		return err == nil && printed == r.unfixed[data]
	}
}

var sanitized = []string{"-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"}

// run returns what the case prints when it is optimized, and then under the sanitizers.
func (b build) run(t *testing.T, data string) (string, error) {
	t.Helper()
	flags := b.flags
	if slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--target") }) {
		flags = []string{"-O2"} // An edit for another target is tried on this machine.
	}
	common := slices.Concat([]string{"-w", "-DRUN", data, "-I" + filepath.Join(testkit.Root(t), "testdata")}, flags)
	optimized, err := compileAndRun(t, programOf(t, b.compiler), b.path, common)
	if err != nil {
		return optimized, err
	}
	// Only the primary compilers' sanitizer libraries are among the tests' packages.
	primary := map[string]string{"clang": testkit.Clangs[0], "gcc": gccs[0]}[familyOf(b.compiler)]
	checked, err := compileAndRun(t, primary, b.path, slices.Concat(common, sanitized))
	return optimized + checked, err
}

func compileAndRun(t *testing.T, compiler, path string, flags []string) (string, error) {
	t.Helper()
	if filepath.Ext(path) == ".cpp" {
		folder, name := filepath.Split(compiler)
		compiler = folder + strings.NewReplacer("clang", "clang++", "gcc", "g++").Replace(name)
	}
	program := filepath.Join(t.TempDir(), "case")
	out, err := exec.CommandContext(t.Context(), compiler, slices.Concat(flags, []string{path, "-o", program, "-lmvec", "-lm"})...).CombinedOutput()
	if err == nil {
		out, err = exec.CommandContext(t.Context(), program).CombinedOutput()
	}
	return string(out), err
}

func TestSameAndBitExactSeeAChangedResult(t *testing.T) {
	testkit.Slow(t)
	const text = `#include "run.h"
static float x[100], sum[1];
int main(void) {
  FILL(x);
  for (int i = 0; i < 100; i++) sum[0] += x[i];
  SHOW(sum);
}`
	runs := &runner{build: build{testkit.Write(t, t.TempDir(), "t.c", text), testkit.Clangs[0], []string{"-O2"}}}
	replacing := func(from, to string) markedLine {
		at := strings.Index(text, from)
		fix := loop.Fix{Edits: []loop.Edit{{File: "t.c", Start: at, End: at + len(from), Text: to}}}
		return markedLine{t, []loop.Loop{{Fixes: []loop.Fix{fix}}}, runs}
	}
	if backwards := replacing("x[i];", "x[99 - i];"); !backwards.allFixesKeepOutput() || backwards.someFixKeepsRounding() {
		t.Error("a sum in another order is the same on whole numbers, and not bit-exact")
	}
	if !replacing("i++", "++i").someFixKeepsRounding() {
		t.Error("a harmless edit is not bit-exact")
	}
	if replacing("i < 100", "i < 99").allFixesKeepOutput() || replacing("i < 100", "i <= 100").allFixesKeepOutput() {
		t.Error("a wrong bound is the same")
	}
}
