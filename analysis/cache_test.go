package analysis

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/toolchain"
)

const countedSource = `#include "count.h"
#if __has_include(<extra.h>)
#define EXTRA 1
#else
#define EXTRA 0
#endif
void use(int);
void f(void) { for (int i = 0; i < COUNT + EXTRA; i++) use(i); }
`

// cachedProject is a folder whose one loop runs as often as its headers say.
type cachedProject struct {
	*testing.T
	dir, cache string
}

func (p cachedProject) input(a *Analyzer, overlay map[string][]byte) Input {
	p.Helper()
	flags := []string{"-O2", "-I" + filepath.Join(p.dir, "first"), "-I" + filepath.Join(p.dir, "second")}
	in, err := a.Freeze(p.Context(), Request{File: filepath.Join(p.dir, "f.c"), Settings: toolchain.Settings{Flags: flags}, Overlay: overlay})
	if err != nil {
		p.Fatal(err)
	}
	return in
}

// expect analyzes twice: the first run must see the change, and the second must come from the cache.
func (p cachedProject) expect(change, trip string, overlay map[string][]byte) {
	p.Helper()
	a := New(Options{CacheDir: p.cache})
	in := p.input(a, overlay)
	fresh, err := a.Analyze(p.Context(), in)
	if err != nil || len(fresh.Unit.Loops) != 1 || fresh.Unit.Loops[0].Trip.Expr.String() != trip {
		p.Fatalf("after %s: want one loop of %s iterations, got %+v, %v", change, trip, fresh, err)
	}
	recalled, _, kept := a.results.Recall(in)
	if !kept {
		p.Fatalf("after %s: the result was not kept", change)
	}
	want, _ := json.Marshal(fresh.Unit.Relative())
	if got, _ := json.Marshal(recalled.Unit.Relative()); string(got) != string(want) {
		p.Errorf("after %s: the cache gives\n%s\nwant\n%s", change, got, want)
	}
}

func TestCacheFollowsEveryInput(t *testing.T) {
	p := cachedProject{t, t.TempDir(), t.TempDir()}
	testkit.Write(t, p.dir, "f.c", countedSource)
	testkit.Write(t, p.dir, "second/count.h", "#define COUNT 100\n")
	p.expect("the first run", "100", nil)
	testkit.Write(t, p.dir, "second/count.h", "#define COUNT 200\n")
	p.expect("a header changed", "200", nil)
	testkit.Write(t, p.dir, "first/count.h", "#define COUNT 300\n")
	p.expect("a header in an earlier folder", "300", nil)
	beside := testkit.Write(t, p.dir, "count.h", "#define COUNT 400\n")
	p.expect("a header beside the file", "400", nil)
	p.expect("an unsaved header", "500", map[string][]byte{beside: []byte("#define COUNT 500\n")})
	extra := testkit.Write(t, p.dir, "second/extra.h", "")
	p.expect("a header that is only asked for", "401", nil)
	if err := os.Remove(extra); err != nil {
		t.Fatal(err)
	}
	p.expect("its removal", "400", nil)
	testkit.Write(t, p.dir, "f.c", strings.Replace(countedSource, "i = 0", "i = 1", 1))
	p.expect("an edit", "399", nil)
}

func TestHeaderIsCompiledThroughItsIncluder(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, dir, "compile_flags.txt", "-O2\n")
	testkit.Write(t, dir, "user.c", "typedef int sample;\n#include \"used.h\"\n#if 0\n#include \"unused.h\"\n#endif\n"+
		"void f(sample *p, int n) { twice(p, n); while (n--) p[n]++; }\n")
	testkit.Write(t, dir, "used.h", "static inline void twice(sample *p, int n) { for (int i = 0; i < n; i++) p[i] *= 2; }\n")
	testkit.Write(t, dir, "unused.h", "void thrice(int *p, int n) { for (int i = 0; i < n; i++) p[i] *= 3; }\n")
	for _, name := range []string{"used.h", "unused.h"} {
		a := New(Options{})
		in, err := a.Freeze(t.Context(), Request{File: filepath.Join(dir, name)})
		if err != nil {
			t.Fatal(err)
		}
		result, err := a.Analyze(t.Context(), in)
		if err != nil || len(result.Unit.Loops) != 1 || !strings.HasPrefix(result.Unit.Loops[0].Summary, "vectorized") {
			t.Errorf("%s: want its one vectorized loop, got %+v, %v", name, result.Unit, err)
		}
	}
}
