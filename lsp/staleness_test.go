package lsp_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/lsp"
	"loopls/lsp/lsptest"
)

// unrolled has one loop for each way of reaching a file. Each lens gives the number that the file defines.
const unrolled = `#include "plain.h"
#include <system.h>
#include <up.h>
#define COMPUTED "computed.h"
#include COMPUTED
#define OPTIONAL <deep/optional.h>
#if __has_include(OPTIONAL)
#define ASKED 3
#else
#define ASKED 2
#endif
void use(int);
void f(void) {
  for (int i = 0; i < PLAIN; i++) use(i);
  for (int i = 0; i < SYSTEM; i++) use(i);
  for (int i = 0; i < ABOVE; i++) use(i);
  for (int i = 0; i < NAMED; i++) use(i);
  for (int i = 0; i < ASKED; i++) use(i);
  for (int i = 0; i < FLAG; i++) use(i);
}
`

// macroOf names the macro that each of unrolled's headers defines.
var macroOf = map[string]string{"plain.h": "PLAIN", "system.h": "SYSTEM", "above.h": "ABOVE", "computed.h": "NAMED", "optional.h": "UNUSED"}

// A changingProject is an open file whose headers and flags change behind the editor's back.
type changingProject struct {
	*session
	file     string
	versions map[string]int // By a file's base name.
}

func openChanging(t *testing.T) *changingProject {
	t.Helper()
	p := &changingProject{session: newSession(t), versions: map[string]int{}}
	p.write("compile_flags.txt", flags+"-Ifirst\n-Igen/include\n-Ilinked\n-isystem\nvendor\n@more.rsp\n")
	for _, name := range []string{"gen/include/plain.h", "vendor/system.h", "vendor/computed.h", "v1/above.h", "v2/above.h", "more.rsp"} {
		p.define(name)
	}
	p.write("v1/include/up.h", "#include \"../above.h\"\n")
	p.write("v2/include/up.h", "#include \"../above.h\"\n")
	p.link("linked", "v1/include")
	p.start(lsptest.Options{})
	p.file = p.open("src/a.c", unrolled)
	return p
}

func (p *changingProject) path(name string) string { return filepath.Join(p.root, name) }

// text returns a new text for a file. The numbers have one digit, so its size stays the same.
func (p *changingProject) text(name string) string {
	p.versions[filepath.Base(name)]++
	number := 2 + p.versions[filepath.Base(name)]%7
	if macro, isHeader := macroOf[filepath.Base(name)]; isHeader {
		return fmt.Sprintf("#define %s %d\n", macro, number)
	}
	return fmt.Sprintf("-DFLAG=%d\n", number)
}

func (p *changingProject) define(name string) { p.write(name, p.text(name)) }
func (p *changingProject) remove(name string) { must(p.t, os.RemoveAll(p.path(name))) }

func (p *changingProject) link(name, target string) {
	p.remove(name)
	must(p.t, os.MkdirAll(filepath.Dir(p.path(name)), 0o750))
	must(p.t, os.Symlink(p.path(target), p.path(name)))
}

// check returns the command line's report, with the cache of the server.
func (p *changingProject) check(options ...string) string {
	cmd := exec.Command(p.cmd.Path, append([]string{"check", "--format", "json", "--clang", clang, p.file}, options...)...)
	cmd.Dir, cmd.Env = p.root, p.cmd.Env
	report, _ := cmd.Output() // A missing header is an error, and is in the report.
	return string(report)
}

// agrees checks that the cache gives the answer of --no-cache, and that the server comes to show it.
func (p *changingProject) agrees(change string) (plain string, compiles bool) {
	p.t.Helper()
	plain = p.check("--no-cache")
	if cached := p.check(); cached != plain {
		p.t.Fatalf("after %s, the cache gives\n%s\nwant\n%s", change, cached, plain)
	}
	var report struct {
		Units []struct {
			Errors []any
			Loops  []struct{ Summary string }
		}
	}
	must(p.t, json.Unmarshal([]byte(plain), &report))
	unit := report.Units[0]
	var want []string
	for _, l := range unit.Loops {
		want = append(want, l.Summary)
	}
	p.AwaitFile(p.file, fmt.Sprintf("%q after %s", want, change), func(f lsp.FileLoops) bool {
		var fresh []string
		for _, l := range f.Loops {
			if title, _, _ := strings.Cut(l.Title, " (was: "); !strings.HasSuffix(l.Title, "(stale)") {
				fresh = append(fresh, title)
			}
		}
		return !f.Status.Busy && f.Status.Failed == (len(unit.Errors) > 0) && slices.Equal(fresh, want)
	})
	return plain, len(unit.Errors) == 0
}

func TestServerFollowsEachKindOfChange(t *testing.T) {
	testkit.Slow(t)
	type step = func(*changingProject)
	define := func(name string) step { return func(p *changingProject) { p.define(name) } }
	remove := func(name string) step { return func(p *changingProject) { p.remove(name) } }
	swapFolder := func(p *changingProject) {
		p.define("next/include/plain.h")
		p.remove("old")
		must(p.t, os.Rename(p.path("gen"), p.path("old")))
		must(p.t, os.Rename(p.path("next"), p.path("gen")))
	}
	hardLink := func(p *changingProject) {
		p.define("store/plain.h")
		must(p.t, os.Link(p.path("store/plain.h"), p.path("src/plain.h")))
	}
	const generated = "gen/include/plain.h"
	for name, steps := range map[string][]step{
		"a header under -isystem":  {define("vendor/system.h")},
		"a response file":          {define("more.rsp"), remove("more.rsp"), define("more.rsp")},
		"a header that shadows":    {define("first/plain.h"), define("src/computed.h")},
		"a header that is missing": {remove("vendor/system.h"), define("first/system.h")},
		"a folder that is rebuilt": {remove("gen"), define(generated), define(generated)},
		"a folder that is swapped": {swapFolder, define(generated)},
		"a hard link":              {hardLink, define("store/plain.h")},
		"a linked folder":          {define("v1/above.h"), func(p *changingProject) { p.link("linked", "v2/include") }, define("v2/above.h")},
	} {
		t.Run(name, func(t *testing.T) {
			p := openChanging(t)
			before := p.check()
			for i, step := range steps {
				step(p)
				after, _ := p.agrees(fmt.Sprint("step ", i+1))
				if after == before {
					t.Fatalf("step %d changes no answer", i+1)
				}
				before = after
			}
		})
	}
}

// places lists, for each file that unrolled looks for, where it may be, in the order of the search.
var places = [][]string{
	{"src/plain.h", "first/plain.h", "gen/include/plain.h"},
	{"first/system.h", "gen/include/system.h", "vendor/system.h"},
	{"src/computed.h", "first/computed.h", "vendor/computed.h"},
	{"first/deep/optional.h", "vendor/deep/optional.h"},
	{"v1/above.h"}, {"v2/above.h"}, {"more.rsp"},
}

func (p *changingProject) has(name string) bool {
	_, err := os.Stat(p.path(name))
	return err == nil
}

// changeAtRandom changes a file that the search ends at, or puts one before it, and says what it did.
func (p *changingProject) changeAtRandom(random *rand.Rand) string {
	names := places[random.IntN(len(places))]
	found := slices.IndexFunc(names, p.has)
	if found < 0 {
		name := names[random.IntN(len(names))]
		p.define(name)
		return "create " + name
	}
	name := names[found]
	switch action := random.IntN(6); {
	case action < 2 && found > 0:
		name = names[random.IntN(found)]
		p.define(name)
		return "shadow with " + name
	case action == 2:
		if random.IntN(2) == 0 && len(names) > 1 && !strings.HasPrefix(name, "src/") {
			name, _, _ = strings.Cut(name, "/")
		}
		p.remove(name)
		return "delete " + name
	case action == 3:
		target := fmt.Sprintf("store/%d/%s", random.Int(), filepath.Base(name))
		p.define(target)
		p.link(name, target)
		return "link " + name
	case action > 3 && filepath.Base(name) == "above.h":
		p.link("linked", filepath.Dir(name)+"/include")
		return "link the folder beside " + name
	}
	p.define(name)
	return "edit " + name
}

func TestRandomChangesLeaveNothingStale(t *testing.T) {
	testkit.Slow(t)
	const seed, steps = 1, 30
	random, p := rand.New(rand.NewPCG(seed, 0)), openChanging(t)
	report, compiles := p.agrees("the start")
	effective := 0
	for step := range steps {
		change := "create what is missing"
		if compiles {
			change = p.changeAtRandom(random)
		}
		for _, names := range places {
			if !compiles && !slices.ContainsFunc(names, p.has) {
				p.define(names[random.IntN(len(names))])
			}
		}
		before := report
		if report, compiles = p.agrees(fmt.Sprintf("step %d (%s)", step+1, change)); report != before {
			effective++
		}
	}
	if effective < steps/2 {
		t.Errorf("only %d of %d steps changed the answer", effective, steps)
	}
}

func TestMissingHeaderWithAComputedNameIsAwaited(t *testing.T) {
	s := start(t)
	s.write("types/other.h", "")
	file := s.open("a.c", "#define QUOTE(x) #x\n"+strings.Replace(usesHeader, `"sample.h"`, "QUOTE(types/sample.h)", 1))
	s.wantDiagnostics(file, ".*file not found.*")
	s.write("types/sample.h", floats)
	s.awaitTitle(file, "^vectorized 8×4")
}

func TestOpenHeaderThatIsChangedAndChangedBack(t *testing.T) {
	s := start(t)
	s.open("sample.h", floats)
	file := s.open("a.c", usesHeader)
	s.write("sample.h", doubles)
	s.awaitTitle(file, "^vectorized 4×4")
	s.write("sample.h", floats)
	s.awaitTitle(file, "^vectorized 8×4")
}

func TestCompilersConfigurationIsWatched(t *testing.T) {
	program := testkit.OwnClang(t)
	s := newSession(t).start(lsptest.Options{Settings: object{"clang": program}})
	file := s.open("a.c", gain)
	testkit.Write(t, filepath.Dir(program), "clang.cfg", "-mprefer-vector-width=128\n")
	s.awaitTitle(file, "^vectorized 4×4")
	testkit.Write(t, filepath.Dir(program), "clang.cfg", "-mprefer-vector-width=256\n")
	s.awaitTitle(file, "^vectorized 8×4")
}
