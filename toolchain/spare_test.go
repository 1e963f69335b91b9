package toolchain

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"loopls/internal/testkit"
)

func preload(ctx context.Context, t *testing.T, clang string) (Process, *spare) {
	t.Helper()
	path, err := exec.LookPath(clang)
	if err != nil {
		t.Fatal(err)
	}
	c := Command{Compiler: &Compiler{Path: path}, Dir: t.TempDir()}
	c.Preload(ctx, 1)
	spares.mu.Lock()
	defer spares.mu.Unlock()
	return Process{Path: path, Dir: c.Dir}, spares.waiting[0]
}

func TestSpareGetsTheSameArguments(t *testing.T) {
	for _, clang := range testkit.Clangs {
		p, s := preload(t.Context(), t, clang)
		testkit.Write(t, p.Dir, "a b.c", "TEXT\n")
		p.Args = slices.Concat([]string{"-E", "-P", "a b.c"}, []string{`-DTEXT="it's \"#дом\" \\ $x"`})
		preloaded, err := Run(t.Context(), p)
		if err != nil || s.state == nil {
			t.Fatalf("%s: the spare did not run it: %v", clang, err)
		}
		if plain, err := Run(t.Context(), p); err != nil || plain != preloaded || plain.ExitCode != 0 {
			t.Errorf("%s: got %+v, want %+v, %v", clang, preloaded, plain, err)
		}
	}
}

func TestSpareEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p, s := preload(ctx, t, testkit.Clangs[0])
	cancel()
	<-s.done
	if s.err == nil || spares.take(p) != nil {
		t.Error("the spare was not stopped and forgotten")
	}
}

func TestCompiledWrapperGetsItsArguments(t *testing.T) {
	clang, err := exec.LookPath(testkit.Clangs[0])
	must(t, err)
	for _, c := range []struct{ name, first string }{
		{"shim", `if (argv[1][0] == '@') return 1`},
		{"clang", `close(3)`},
		{"clang", `char c; if (argv[1][0] == '@') while (read(3, &c, 1) > 0)`},
	} {
		dir := t.TempDir()
		source := testkit.Write(t, dir, "a.c", "#include <unistd.h>\nint main(int argc, char **argv) { "+c.first+`; execv(argv[0] = "`+clang+`", argv); }`)
		wrapper := filepath.Join(dir, c.name)
		testkit.Output(t, clang, source, "-o", wrapper)
		Command{Compiler: &Compiler{Path: wrapper}, Dir: dir}.Expect(t.Context(), 1)
		if out, err := Run(t.Context(), Process{Path: wrapper, Dir: dir, Args: []string{"-fsyntax-only", source}}); err != nil || out.ExitCode != 0 {
			t.Errorf("%v: %+v, %v", c, out, err)
		}
	}
}
