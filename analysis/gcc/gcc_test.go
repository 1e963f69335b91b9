package gcc_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/analysis"
	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

// A project is a folder of sources, with the analyzer that answers for them.
type project struct {
	*testing.T
	*analysis.Analyzer
	dir     string
	flags   []string
	unsaved map[string][]byte
}

func newProject(t *testing.T, files map[string]string, flags ...string) *project {
	t.Helper()
	p := &project{T: t, Analyzer: analysis.New(analysis.Options{CacheDir: t.TempDir()}), dir: t.TempDir(), unsaved: map[string][]byte{}}
	p.flags = append([]string{"-O3"}, flags...)
	for name, text := range files {
		testkit.Write(t, p.dir, name, text)
	}
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) freeze(name string) analysis.Input {
	p.Helper()
	settings := toolchain.Settings{GCC: "gcc-12", Flags: p.flags}
	in, err := p.Freeze(p.Context(), analysis.Request{File: p.path(name), Settings: settings, Overlay: p.unsaved})
	if err != nil {
		p.Fatal(err)
	}
	return in
}

func (p *project) analyze(in analysis.Input) *analysis.Result {
	p.Helper()
	result, err := p.Analyze(p.Context(), in)
	if err != nil || len(result.Unit.Errors) > 0 {
		p.Fatal(err, result.Unit.Errors)
	}
	return result
}

// want checks the file, line and start of the summary of each loop.
func (p *project) want(loops []loop.Loop, want ...string) {
	p.Helper()
	var got []string
	for _, l := range loops {
		got = append(got, fmt.Sprintf("%s:%d %s", strings.TrimPrefix(l.File, p.dir+"/"), l.Line, l.Summary))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		p.Errorf("got %q, want %q", got, want)
	}
}

func (p *project) files() (paths []string) {
	p.Helper()
	if err := filepath.WalkDir(p.dir, func(path string, _ fs.DirEntry, err error) error { paths = append(paths, path); return err }); err != nil {
		p.Fatal(err)
	}
	return paths
}

const (
	adds    = "void run(int *a, int n) {\n  for (int i = 1; i < n; i++) a[i] += STEP;\n}\n"
	chained = "#define STEP a[i - 1]\n"
)

func TestUnsavedText(t *testing.T) {
	for name, include := range map[string]string{
		"beside the file": `"near.h"`, "above it": `"../step.h"`, "on the path": "<far.h>", "above one on the path": "<deep/up.h>",
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, map[string]string{
				"src/run.c": "#include " + include + "\n" + adds, "src/near.h": `#include "../step.h"`, "step.h": chained,
				"include/far.h": `#include "../step.h"`, "include/deep/up.h": `#include "../../step.h"`,
			})
			p.flags = append(p.flags, "-I"+p.path("include"))
			before := p.files()
			p.want(p.analyze(p.freeze("src/run.c")).Unit.Loops, "src/run.c:3 not vectorized")

			p.unsaved[p.path("step.h")] = []byte("#define STEP 3\n")
			result := p.analyze(p.freeze("src/run.c"))
			p.want(result.Unit.Loops, "src/run.c:3 vectorized 4×1")
			if !slices.Contains(result.Headers, p.path("step.h")) {
				t.Errorf("the headers are %q", result.Headers)
			}
			if after := p.files(); !slices.Equal(before, after) {
				t.Errorf("the project's files were %q, and are %q", before, after)
			}
		})
	}
}

func TestUnsavedHeaderWithAbsolutePath(t *testing.T) {
	p := newProject(t, map[string]string{"step.h": chained})
	testkit.Write(t, p.dir, "run.c", fmt.Sprintf("#include %q\n%s", p.path("step.h"), adds))
	p.unsaved[p.path("step.h")] = []byte("#define STEP 3\n")
	result, err := p.Analyze(t.Context(), p.freeze("run.c"))
	if errors := result.Unit.Errors; err != nil || len(errors) != 1 || !strings.Contains(errors[0].Message, "save it") {
		t.Errorf("got %v and %v, want a request to save the header", err, result.Unit)
	}
}

func TestNewFileKeepsItsName(t *testing.T) {
	p := newProject(t, nil)
	named := fmt.Sprintf("_Static_assert(sizeof __FILE__ == %d, \"\");\n", len(p.path("a b/new.c"))+1)
	p.unsaved[p.path("a b/new.c")] = []byte(named + "#define STEP 3\n#line 100 \"other.y\"\n" + adds)
	p.want(p.analyze(p.freeze("a b/new.c")).Unit.Loops, "a b/new.c:5 vectorized")

	p.unsaved[p.path("a b/new.c")] = []byte("\n\tint x = ;\n")
	result, _ := p.Analyze(t.Context(), p.freeze("a b/new.c"))
	if want := (loop.Position{File: p.path("a b/new.c"), Line: 2, Column: 10}); len(result.Unit.Errors) != 1 || result.Unit.Errors[0].Position != want {
		t.Errorf("got %v, want an error at %v", result.Unit.Errors, want)
	}
}

func TestWithoutClang(t *testing.T) {
	p := newProject(t, map[string]string{"run.c": "#define STEP 3\n" + adds})
	in := p.freeze("run.c")
	if unit := p.analyze(in).Unit; unit.HasNote(loop.NoSourceFacts) || !unit.Loops[0].Trip.Known() {
		t.Errorf("with clang: %v", unit)
	}
	in.Command.SourceReader, in.Command.NoSourceReader = nil, "there is none"
	unit := p.analyze(in).Unit
	if p.want(unit.Loops, "run.c:3 vectorized 4×1"); !unit.HasNote(loop.NoSourceFacts) || unit.Loops[0].Trip.Known() {
		t.Errorf("without clang: %v", unit)
	}
}

func TestAssemblyIsThatOfThePlainCompile(t *testing.T) {
	// More sums than registers.
	var declared, sums, results strings.Builder
	for i := range 20 {
		fmt.Fprintf(&declared, " long s%d = next();", i)
		fmt.Fprintf(&sums, " s%d = s%d * 31 + a[i];", i, i)
		fmt.Fprintf(&results, " a[%d] = s%d;", i, i)
	}
	text := "long next(void);\nvoid run(long *a, int n) {" + declared.String() + "\n  for (int i = 0; i < n; i++) {" + sums.String() + " }\n" + results.String() + "\n}\n"
	p := newProject(t, map[string]string{"run.c": text}, "-g")
	in := p.freeze("run.c")
	inspection, err := p.Inspect(t.Context(), in, p.analyze(in).Unit.Loops[0])
	if err != nil {
		t.Fatal(err)
	}
	var shown []string
	for _, line := range inspection.Copies[0].Assembly {
		code, _, _ := strings.Cut(line.Text, "//")
		shown = append(shown, strings.Fields(code)...)
	}
	plain := strings.Join(strings.Fields(testkit.Output(t, "gcc-12", "-O3", "-S", "-o", "-", p.path("run.c"))), " ")
	if len(shown) < 60 || !strings.Contains(plain, strings.Join(shown, " ")) {
		t.Errorf("the plain compile lacks %q", shown)
	}
	if c := inspection.Loop.Copies[0]; c.Spills.Value() == 0 || c.Reloads.Value() == 0 {
		t.Errorf("got %d spills and %d reloads", c.Spills.Value(), c.Reloads.Value())
	}
}

func TestPreviewWithPreamble(t *testing.T) {
	testkit.Slow(t)
	text := "#include <vector>\n#include \"step.h\"\n" + adds
	for i := range 40 {
		text += fmt.Sprintf("int other%d(std::vector<int> &v) { int s = 0; for (int x : v) s += x * %d; return s; }\n", i, i)
	}
	p := newProject(t, map[string]string{"run.cpp": text, "step.h": "#define STEP 3\n"})
	in := p.freeze("run.cpp")
	whole := p.analyze(in)
	if err := p.Prepare(t.Context(), in, whole); err != nil {
		t.Fatal(err)
	}
	preview := func() *analysis.Preview {
		answer, err := p.Preview(t.Context(), p.freeze("run.cpp"), whole, nil)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
	p.unsaved[p.path("run.cpp")] = []byte(strings.Replace(text, "+= STEP", "+= STEP * a[i - 1]", 1))
	if answer := preview(); answer == nil {
		t.Fatal("no preview")
	} else {
		p.want(answer.Loops, "run.cpp:4 not vectorized: a[i - 1] reads what a[i] wrote")
	}

	// GCC itself would go on using the old header.
	if err := os.WriteFile(p.path("step.h"), []byte("#define STEP 0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if answer := preview(); answer != nil {
		t.Errorf("a stale preamble gave %q", answer.Loops[0].Summary)
	}
}

func TestVectorCodeIsNotListedAtTooShortACall(t *testing.T) {
	p := newProject(t, map[string]string{"sum.c": `static inline int sum(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}
int product(const int *a) { return sum(a, 4) * sum(a + 9, 2); }
`})
	for _, c := range p.analyze(p.freeze("sum.c")).Unit.Loops[0].Copies {
		if plan, ok := loop.Find[loop.Vectorized](c); ok && c.Trip != nil {
			if count, _ := c.Trip.Constant(); count < plan.Width {
				t.Errorf("the call with %d iterations is said to have %d lanes", count, plan.Width)
			}
		}
	}
}
