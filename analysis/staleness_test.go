package analysis

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/toolchain"
)

const countedLoop = "void use(int);\nvoid f(void) { for (int i = 0; i < COUNT; i++) use(i); }\n"

func count(n int) string { return fmt.Sprintf("#define COUNT %d\n", n) }

// ifElse defines COUNT as 200 if a condition holds, and else as 100.
func ifElse(condition string) string {
	return "#if " + condition + "\n" + count(200) + "#else\n" + count(100) + "#endif\n"
}

// files are texts by name. "-> target" makes a link, and "gone" removes the file.
type files map[string]string

func (all files) write(t *testing.T, dir string) {
	t.Helper()
	for name, text := range all {
		path := filepath.Join(dir, name)
		if err := os.RemoveAll(path); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			if err := os.Symlink(target, path); err != nil {
				t.Fatal(err)
			}
		} else if text != "gone" {
			testkit.Write(t, dir, name, text)
		}
	}
}

// tripAndCached analyzes as a new process would, and reports whether the next would find the result.
func tripAndCached(t *testing.T, cache string, request Request) (trip string, cached bool) {
	t.Helper()
	a := New(Options{CacheDir: cache})
	in, err := a.Freeze(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	result, err := a.Analyze(t.Context(), in)
	if err != nil || len(result.Unit.Loops) != 1 {
		t.Fatalf("want one loop, got %+v, %v", result, err)
	}
	_, _, cached = a.results.Recall(in)
	return result.Unit.Loops[0].Trip.Expr.String(), cached
}

func TestCacheSeesWhatASearchWouldFind(t *testing.T) {
	testkit.Slow(t)
	const quote = "#define QUOTE(x) #x\n"
	linked := files{"link": "-> v1/inc", "v1/inc/a.h": `#include "../m.h"`, "v1/m.h": count(100), "m.h": count(1)}
	later := files{"second/m.h": count(100)}
	for name, c := range map[string]struct {
		start         string
		before, after files
		uncached      bool
		onlyClang     bool
		flags         []string
	}{
		"above a linked folder": {start: "#include <a.h>\n", before: linked, after: files{"v1/m.h": count(200)}},
		"a link that moves": {start: "#include <a.h>\n", before: linked,
			after: files{"link": "-> v2/inc", "v2/inc/a.h": linked["v1/inc/a.h"], "v2/m.h": count(200)}},
		"above an earlier folder": {start: "#include <../m.h>\n", before: files{"link": "-> v1/inc", "v1/inc/a.h": "", "v1/m.h": count(100)},
			after: files{"first/a.h": "", "m.h": count(200)}},
		"#include MACRO":        {start: "#define A \"m.h\"\n#define B A\n#include B\n", before: later, after: files{"src/m.h": count(200)}},
		"a macro from a flag":   {start: "#include FLAG\n", before: later, after: files{"src/m.h": count(200)}},
		"a computed name":       {start: quote + "#include QUOTE(m.h)\n", before: later, after: files{"src/m.h": count(200)}},
		"a split directive":     {start: "# /* */ inc\\\nlude /*\n*/ \"m.h\"\n", before: later, after: files{"src/m.h": count(200)}},
		"a folder of that name": {start: "#include <m.h>\n", before: files{"first/m.h/x": "", "second/m.h": count(100)}, after: files{"first/m.h": count(200)}},
		"__has_include(MACRO)":  {start: "#define M <sub/m.h>\n" + ifElse("__has_include(M)"), after: files{"second/sub/m.h": ""}},
		"a removal":             {start: ifElse("!__has_include(FLAG)"), before: later, after: files{"second/m.h": "gone"}},
		"a wrapped test":        {start: "#define HAS(x) __has_include(x)\n" + ifElse(`HAS("m.h")`), after: files{"src/m.h": ""}},
		"a computed test":       {start: quote + ifElse("__has_include(QUOTE(m.h))"), after: files{"src/m.h": ""}, uncached: true},
		"a computing wrapper":   {start: "#define HAS(x) __has_include(<x.h>)\n" + ifElse("HAS(m)"), after: files{"first/m.h": ""}, uncached: true},
		"__has_embed":           {start: ifElse(`__has_embed("d.bin")`), after: files{"src/d.bin": "x"}, onlyClang: true},
		"an empty resource":     {start: ifElse(`__has_embed("d.bin") == 1`), before: files{"src/d.bin": ""}, after: files{"src/d.bin": "x"}, onlyClang: true},
		"Microsoft's search": {start: "#include <a.h>\n", before: files{"first/a.h": `#include "m.h"`, "second/m.h": count(100)},
			after: files{"src/m.h": count(200)}, onlyClang: true, flags: []string{"--target=x86_64-pc-windows-msvc"}},
		"a framework": {start: ifElse("__has_include(<Kit/m.h>)"), after: files{"kits/Kit.framework/Headers/m.h": ""},
			onlyClang: true, flags: []string{"-Fkits"}},
		"what only clang reads": {start: "#ifdef __clang__\n#include <m.h>\n#else\n" + count(300) + "#endif\n", before: later, after: files{"second/m.h": count(200)}},
	} {
		for _, settings := range []toolchain.Settings{{Clang: testkit.Clangs[0]}, {GCC: "gcc-12"}} {
			if c.onlyClang && settings.GCC != "" {
				continue
			}
			t.Run(name+" "+settings.Clang+settings.GCC, func(t *testing.T) {
				dir, cache := t.TempDir(), t.TempDir()
				settings.Workspace, settings.Flags = dir, []string{"-O2", "-Ifirst", "-Ilink", "-Isecond", `-DFLAG="m.h"`}
				settings.Flags = append(settings.Flags, c.flags...)
				request := Request{File: testkit.Write(t, dir, "src/f.c", c.start+countedLoop), Settings: settings}
				for i, change := range []files{c.before, c.after} {
					change.write(t, dir)
					if trip, cached := tripAndCached(t, cache, request); trip != fmt.Sprint(100*(i+1)) || cached == c.uncached {
						t.Fatalf("run %d: %s iterations, cached: %v", i+1, trip, cached)
					}
				}
			})
		}
	}
}

func TestWhatIsCached(t *testing.T) {
	testkit.Slow(t)
	for _, c := range []struct {
		name, start string
		cached      bool
	}{
		{"time.c", "const char *built = __TIME__;\n", false},
		{"date.c", "#define BUILT __DATE__\nconst char *built = BUILT;\n", false},
		{"stamp.cpp", "auto open = R\"(\" /*)\", built = __TIMESTAMP__;\n", false},
		{"comment.c", "// No __TIME__ here, /* nor __has_include(F(x)) */\n", true},
		{"plugin.c", "#ifdef PLUGIN\n#include PLUGIN\n#endif\n", true},
		{"system.c", "#include <stdio.h>\n#include <stdint.h>\n#include <unistd.h>\n#include <sys/stat.h>\n#include <math.h>\n", true},
		{"system.cpp", "#include <vector>\n#include <cmath>\n#include <version>\n", true},
	} {
		file := testkit.Write(t, t.TempDir(), c.name, c.start+count(100)+countedLoop)
		for _, settings := range []toolchain.Settings{{Clang: testkit.Clangs[0]}, {GCC: "gcc-12"}} {
			if _, cached := tripAndCached(t, t.TempDir(), Request{File: file, Settings: settings}); cached != c.cached {
				t.Errorf("%s with %s%s: cached is %v", c.name, settings.Clang, settings.GCC, cached)
			}
		}
	}
}

func TestCacheFollowsTheCompilersConfiguration(t *testing.T) {
	program, dir, cache := testkit.OwnClang(t), t.TempDir(), t.TempDir()
	file := testkit.Write(t, dir, "f.c", "#ifdef __AVX2__\n"+count(400)+"#elif !defined COUNT\n"+count(100)+"#endif\n"+countedLoop)
	request := Request{File: file, Settings: toolchain.Settings{Clang: program, Flags: []string{"-O2", "--target=x86_64-linux-gnu"}}}
	for i, change := range []files{
		{},
		{"clang.cfg": "-DCOUNT=200\n"},
		{"clang.cfg": "@../more.txt\n", "../more.txt": "-DCOUNT=300\n"},
		{"../more.txt": "-march=haswell\n"},
	} {
		change.write(t, filepath.Dir(program))
		if trip, cached := tripAndCached(t, cache, request); trip != fmt.Sprint(100*(i+1)) || !cached {
			t.Errorf("after %v: %s iterations, cached: %v", change, trip, cached)
		}
	}
	if in, err := New(Options{CacheDir: cache}).Freeze(t.Context(), request); err != nil || in.Command.CPU != "haswell" {
		t.Errorf("the remembered CPU is %q, %v", in.Command.CPU, err)
	}
}

func TestUnsavedHeaderUnderAnotherNameStaysOutOfTheCache(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	files{"real/m.h": count(100), "link": "-> real", "f.c": "#include \"link/m.h\"\n" + countedLoop}.write(t, dir)
	request := Request{File: filepath.Join(dir, "f.c"), Overlay: map[string][]byte{filepath.Join(dir, "real/m.h"): []byte(count(200))}}
	unsaved, _ := tripAndCached(t, cache, request)
	request.Overlay = nil
	if saved, _ := tripAndCached(t, cache, request); unsaved != "200" || saved != "100" {
		t.Errorf("%s iterations with the buffer, and %s without", unsaved, saved)
	}
}

func TestPreambleGivesWayToANewHeader(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, dir, "second/m.h", count(100))
	long := strings.Repeat("// Only a long file has its preamble precompiled.\n", 2000)
	s := openSliced(t, dir, "f.c", "#include <m.h>\n"+countedLoop+long, "-I"+dir+"/first", "-I"+dir+"/second")
	if err := s.analyzer.Prepare(t.Context(), s.in, s.whole); err != nil {
		t.Fatal(err)
	}
	if _, preamble := s.analyzer.preambles.Skip(s.in, s.whole.forPreviews()); preamble == "" {
		t.Fatal("no preamble is used")
	}
	testkit.Write(t, dir, "first/m.h", count(200))
	trial, err := s.analyzer.Try(t.Context(), s.in, s.whole)
	if err != nil || len(trial.Unit.Loops) != 1 || trial.Unit.Loops[0].Trip.Expr.String() != "200" {
		t.Errorf("want 200 iterations, got %+v, %v", trial.Unit, err)
	}
}
