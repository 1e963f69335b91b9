// Package test holds the tests that take the project as a whole.
package test

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/lists"
	"loopls/internal/testkit"
	"loopls/loop"
)

func TestMain(m *testing.M) { testkit.RunWithKnownClangs(m) }

// shortStride is the share of the cases that -short compiles: one in so many. Every folder still has some.
const shortStride = 3

// TestCases runs the C files that have the right answers written beside their loops.
// testdata/cases/README.md lists the markers.
func TestCases(t *testing.T) {
	root := filepath.Join(testkit.Root(t), "testdata", "cases")
	for i, path := range casePaths(t, root) {
		name := filepath.ToSlash(strings.TrimPrefix(path, root+string(filepath.Separator)))
		c, err := readCase(path)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for _, compiler := range c.compilers() {
			t.Run(name+"/"+strings.TrimPrefix(filepath.Base(compiler), "clang-"), func(t *testing.T) {
				sampled := compiler == gccs[0] || len(c.clangs) > 0 && compiler == c.clangs[len(c.clangs)-1]
				if testing.Short() && (i%shortStride != 0 || !sampled || c.needsFixes()) {
					t.Skip("not in the sample")
				}
				t.Parallel()
				for _, failure := range c.failures(t, compiler) {
					t.Error(failure)
				}
			})
		}
	}
}

var newestClang = flag.String("newest-clang", "", "the path of clang 23, which Debian lacks; the cases of the primary clang run on it instead")

var otherGCCs = flag.String("gccs", "", "versions of conda-forge's GCC; the cases that name a GCC run on those instead")

// compilers returns those that the case runs on.
func (c markedCase) compilers() []string {
	switch {
	case *otherGCCs != "" && c.gccs != nil:
		return lists.Map(strings.Fields(*otherGCCs), func(version string) string { return "gcc-" + version })
	case *otherGCCs != "":
	case *newestClang == "":
		return slices.Concat(c.clangs, c.gccs)
	case slices.Contains(c.clangs, testkit.Clangs[0]) && c.notOnNewest == nil:
		return []string{*newestClang}
	}
	return nil
}

// casePaths lists the cases, and fails on markers in a file that no case reads.
func casePaths(t *testing.T, root string) []string {
	t.Helper()
	var cases, others []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch ext := filepath.Ext(path); {
		case err != nil || entry.IsDir() || ext == ".md":
		case ext == ".c" || ext == ".cpp":
			cases = append(cases, path)
		default:
			others = append(others, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range others {
		text, err := os.ReadFile(path)
		if err != nil || anyMark.Match(text) && !slices.Contains(lists.Map(cases, headerOf), path) {
			t.Errorf("no case reads the markers of %s (%v)", path, err)
		}
	}
	return cases
}

// failures compiles the case, and describes each marker that does not hold.
func (c markedCase) failures(t *testing.T, compiler string) []string {
	t.Helper()
	b := build{c.path, compiler, c.flags}
	var options []string
	if c.needsFixes() {
		options = append(options, "--fixes")
	}
	loops, runs := b.analyze(t, options...), &runner{build: b}
	var failures []string
	for _, want := range c.expectations {
		here := lists.Filter(loops, func(l loop.Loop) bool { return filepath.Base(l.File) == want.file && l.Line == want.line })
		switch {
		case len(here) == 0 && want.text != "loops=0":
			failures = append(failures, want.String()+", but no loop starts on that line")
		case !want.holds(markedLine{t, here, runs}):
			got := lists.Map(here, func(l loop.Loop) string { return l.Summary + " (trip " + l.Trip.Expr.String() + ")" })
			failures = append(failures, want.String()+", got: "+strings.Join(got, "; "))
		}
	}
	return failures
}

// A build is a file with one compiler and its flags.
type build struct {
	path, compiler string
	flags          []string
}

func (b build) analyze(t *testing.T, options ...string) []loop.Loop {
	t.Helper()
	args := []string{"check", "--no-cache", "--format", "json", "--" + familyOf(b.compiler), programOf(t, b.compiler)}
	args = slices.Concat(args, options, []string{filepath.Base(b.path), "--"}, b.flags)
	cmd := exec.CommandContext(t.Context(), testkit.Binary(t), args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = filepath.Dir(b.path), &stderr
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

func collect[T, E any](items []T, parts func(T) []E) []E {
	return slices.Concat(lists.Map(items, parts)...)
}
