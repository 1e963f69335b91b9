// Package test holds the tests that take the project as a whole.
package test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
)

// A markedCase is a C file with the right answers written beside its loops.
// testdata/cases/README.md lists the markers.
type markedCase struct {
	path, clang string
	flags       []string
}

func TestCases(t *testing.T) {
	root := filepath.Join(testkit.Root(t), "testdata", "cases")
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".c" && ext != ".cpp" {
			return err
		}
		text, err := os.ReadFile(path)
		for _, version := range setting(text, "clang", "22") {
			c := markedCase{path, "clang-" + version, setting(text, "flags", "-O2")}
			t.Run(strings.TrimPrefix(path, root+"/")+"/"+version, c.run)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func setting(text []byte, name, otherwise string) []string {
	if m := regexp.MustCompile(`(?m)^//@ ` + name + `: (.*)$`).FindSubmatch(text); m != nil {
		return strings.Fields(string(m[1]))
	}
	return []string{otherwise}
}

type expectation struct {
	file   string
	line   int
	marker string
}

// expectations reads the markers of the case and of the header that shares its name.
func (c markedCase) expectations() []expectation {
	var all []expectation
	for _, path := range []string{c.path, strings.TrimSuffix(c.path, filepath.Ext(c.path)) + ".h"} {
		text, _ := os.ReadFile(path)
		for i, line := range strings.Split(string(text), "\n") {
			if code, markers, _ := strings.Cut(line, "//@"); strings.TrimSpace(code) != "" {
				for _, marker := range strings.Fields(markers) {
					all = append(all, expectation{filepath.Base(path), i + 1, marker})
				}
			}
		}
	}
	return all
}

func (c markedCase) run(t *testing.T) {
	t.Parallel()
	wanted := c.expectations()
	if len(wanted) == 0 {
		t.Fatal("the case has no markers")
	}
	var options []string
	if slices.ContainsFunc(wanted, func(e expectation) bool { return strings.HasPrefix(e.marker, "fix:") }) {
		options = append(options, "--fixes")
	}
	loops := c.check(t, options...)
	for _, want := range wanted {
		here := slices.DeleteFunc(slices.Clone(loops), func(l loop.Loop) bool { return filepath.Base(l.File) != want.file || l.Line != want.line })
		if len(here) == 0 && want.marker != "loops=0" || !c.holds(t, want.marker, here) {
			got := collect(here, func(l loop.Loop) []string { return []string{l.Summary + " (trip " + l.Trip.Expr.String() + ")"} })
			t.Errorf("%s:%d: want %s, got %q", want.file, want.line, want.marker, got)
		}
	}
}

func (c markedCase) check(t *testing.T, options ...string) []loop.Loop {
	t.Helper()
	args := slices.Concat([]string{"check", "--no-cache", "--format", "json", "--clang", c.clang}, options, []string{filepath.Base(c.path), "--"}, c.flags)
	cmd := exec.CommandContext(t.Context(), testkit.Binary(t), args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = filepath.Dir(c.path), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var report loop.Report
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	return collect(report.Units, func(u loop.Unit) []loop.Loop { return u.Loops })
}

// fixWorks applies a fix to a copy of the case, and looks at the loop's function again.
func (c markedCase) fixWorks(t *testing.T, l loop.Loop, fix loop.Fix, pass loop.Pass) bool {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(c.path))); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(c.path)
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range slices.SortedFunc(slices.Values(fix.Edits), func(a, b loop.Edit) int { return b.Start - a.Start }) {
		text = slices.Replace(text, edit.Start, edit.End, []byte(edit.Text)...)
	}
	fixed := markedCase{testkit.Write(t, dir, filepath.Base(c.path), string(text)), c.clang, slices.Concat(c.flags, fix.Flags)}
	after := slices.DeleteFunc(fixed.check(t), func(other loop.Loop) bool { return other.Function != l.Function })
	return fixed.holds(t, "+"+string(pass), after) && !fixed.holds(t, "warn:wrong-code", after) && !fixed.holds(t, "warn:scalarized", after)
}

func collect[T, E any](items []T, parts func(T) []E) []E {
	var all []E
	for _, item := range items {
		all = append(all, parts(item)...)
	}
	return all
}
