package clang

import (
	"context"
	"os/exec"
	"path/filepath"
	"testing"

	"loopls/internal/testkit"
)

func lookPath(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func preloadOne(ctx context.Context, t *testing.T, name string) (Invocation, *preloaded) {
	t.Helper()
	run := Invocation{Path: lookPath(t, name), Dir: t.TempDir()}
	Preload(ctx, run.Path, run.Dir, 1)
	idle.Lock()
	defer idle.Unlock()
	return run, idle.compilers[0]
}

func TestPreloadedGetsTheSameArguments(t *testing.T) {
	for _, name := range testkit.Clangs {
		run, _ := preloadOne(t.Context(), t, name)
		testkit.Write(t, run.Dir, "a b.c", "TEXT\n")
		run.Args, run.Stdin = []string{"-E", "-P", "a b.c", "-", `-DTEXT="it's \"#дом\" \\ $x"`}, []byte("input\n")
		got, ran, err := runPreloaded(t.Context(), run)
		if err != nil || !ran {
			t.Fatalf("%s: the preloaded compiler did not run it: %v", name, err)
		}
		if plain, err := Run(t.Context(), run); err != nil || plain != got || plain.ExitCode != 0 {
			t.Errorf("%s: got %+v, want %+v, %v", name, got, plain, err)
		}
	}
}

func TestPreloadedEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	run, p := preloadOne(ctx, t, testkit.Clangs[0])
	cancel()
	if _, err := p.Wait(t.Context()); err == nil {
		t.Error("it was not stopped")
	}
	if _, ran, _ := runPreloaded(t.Context(), run); ran {
		t.Error("it was not forgotten")
	}
}

func TestCompiledWrapperGetsItsArguments(t *testing.T) {
	compiler := lookPath(t, testkit.Clangs[0])
	for _, c := range []struct{ name, first string }{
		{"shim", `if (argv[1][0] == '@') return 1`},
		{"clang", `close(3)`},
		{"clang", `char c; if (argv[1][0] == '@') while (read(3, &c, 1) > 0)`},
	} {
		dir := t.TempDir()
		source := testkit.Write(t, dir, "a.c",
			"#include <unistd.h>\nint main(int argc, char **argv) { "+c.first+`; execv(argv[0] = "`+compiler+`", argv); }`)
		wrapper := filepath.Join(dir, c.name)
		testkit.Output(t, compiler, source, "-o", wrapper)
		Preload(t.Context(), wrapper, dir, 1)
		if out, err := Run(t.Context(), Invocation{Path: wrapper, Dir: dir, Args: []string{"-fsyntax-only", source}}); err != nil || out.ExitCode != 0 {
			t.Errorf("%v: %+v, %v", c, out, err)
		}
	}
}
