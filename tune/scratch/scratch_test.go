//go:build linux

package scratch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCheckout has a program, and a space in its path.
func newCheckout(t *testing.T) string {
	t.Helper()
	testkit.Slow(t)
	checkout := filepath.Join(physical(t.TempDir()), "a project")
	testkit.Write(t, checkout, "main.c", "int main(void) { return STATUS; }\n")
	return checkout
}

// copyOf fails the test if the checkout has changed by its end.
func copyOf(t *testing.T, checkout string) *Copy {
	t.Helper()
	before := listing(t, checkout)
	c, err := New(checkout, checkout)
	must(t, err)
	t.Cleanup(func() {
		c.Close()
		if after := listing(t, checkout); after != before {
			t.Errorf("the checkout changed from\n%s\nto\n%s", before, after)
		}
	})
	return c
}

func listing(t *testing.T, folder string) string {
	t.Helper()
	var b strings.Builder
	must(t, filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			fmt.Fprintln(&b, path, info.Size(), info.ModTime())
		}
		return err
	}))
	return b.String()
}

// run returns a line's exit status, and what it printed.
func run(t *testing.T, c *Copy, line string, choices Choices) (int, string) {
	t.Helper()
	var output strings.Builder
	command := c.Command(line)
	command.Stdout, command.Stderr = &output, &output
	must(t, c.Choose(choices))
	state, err := Guarded(c, func() (*os.ProcessState, error) { return command.Run(t.Context()) })
	must(t, err)
	return state.ExitCode(), output.String()
}

// None of these builds has the kernel's guard, so they show that rewriting paths is enough for them.
func TestBuildsTakeChoicesAndStayInTheCopy(t *testing.T) {
	const cmake = "cmake -S . -B build -DCMAKE_C_COMPILER=/usr/bin/gcc -DCMAKE_C_FLAGS=-DSTATUS=1 -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=.. -G "
	for name, c := range map[string]struct{ before, build string }{
		"one line":                {"true", "cc -s -DSTATUS=1 main.c -o app"},
		"a path in the command":   {"true", "/usr/bin/gcc -DSTATUS=1 main.c -o app"},
		"a path in a Makefile":    {`printf 'CC=/usr/bin/gcc\napp: main.c\n\t$(CC) -DSTATUS=1 main.c -o app\n' >Makefile && make`, "make"},
		"ccache":                  {"true", "PATH=/usr/lib/ccache:$PATH gcc -DSTATUS=1 -c main.c && ccache gcc main.o -o app"},
		"a link to the checkout":  {`ln -s "$PWD" self`, "cd self && cc -DSTATUS=1 main.c -o app"},
		"CMake's folder for make": {cmake + "'Unix Makefiles' && cmake --build build", "cmake --build build"},
		"CMake's for Ninja":       {cmake + "Ninja && cmake --build build", "cmake --build build"},
	} {
		t.Run(name, func(t *testing.T) {
			checkout := newCheckout(t)
			t.Setenv("CCACHE_DIR", t.TempDir())
			testkit.Write(t, checkout, "CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(app C)\nadd_executable(app main.c)\n")
			testkit.Output(t, "sh", "-c", `cd "$0" && `+c.before, checkout)
			copied := copyOf(t, checkout)
			must(t, copied.Write("main.c", []byte("int main(void) { return STATUS + ADDED + __clang__; }\n")))
			if status, output := run(t, copied, c.build+" && ./app", Choices{C: []string{"/usr/bin/clang-22"}, Flags: []string{"-DADDED=40"}}); status != 42 {
				t.Fatalf("exit status %d, want 42:\n%s", status, output)
			}
			compiles, err := copied.Compiles()
			must(t, err)
			if len(compiles) != 1 || physical(compiles[0].File) != filepath.Join(copied.Root, "main.c") || !slices.Contains(compiles[0].Arguments, "-DSTATUS=1") {
				t.Errorf("got the compiles %q", compiles)
			}
			if app, err := os.ReadFile(filepath.Join(copied.Root, "app")); err != nil || !strings.Contains(string(app), ".debug_line") {
				t.Errorf("the program has no line tables: %v", err)
			}
		})
	}
}

func TestTheGuardCatchesAComputedPath(t *testing.T) {
	for _, way := range []string{"the best", "without unshare"} {
		t.Run(way, func(t *testing.T) {
			checkout := newCheckout(t)
			if way == "without unshare" {
				refusing := testkit.Write(t, t.TempDir(), "unshare", "#!/bin/sh\nexit 1\n")
				must(t, os.Chmod(refusing, 0o700))
				t.Setenv("PATH", filepath.Dir(refusing)+":"+os.Getenv("PATH"))
			}
			c := copyOf(t, checkout)
			if !c.Guard(t.Context()) {
				t.Skip("this system has neither namespaces nor Landlock")
			}
			line := fmt.Sprintf(`cc -DSTATUS=0 main.c -o app && cd '%s'/a*t && echo arrived; echo >new; echo >main.c`, filepath.Dir(checkout))
			if _, output := run(t, c, line, Choices{}); !strings.Contains(output, "arrived") {
				t.Errorf("the command did not get to the checkout's path:\n%s", output)
			}
		})
	}
}

func TestRestoreUndoesAllChanges(t *testing.T) {
	c := copyOf(t, newCheckout(t))
	states := map[string]Snapshot{}
	const show = "find . | sort; cat main.c made/* link 2>&1"
	for _, line := range []string{"true", "mkdir made; echo 1 >made/a; ln -s main.c link", "echo 2 >made/a; rm link main.c; mkdir main.c"} {
		_, shown := run(t, c, line+"; "+show, Choices{})
		var err error
		states[shown], err = c.Save()
		must(t, err)
	}
	for range 2 {
		for want, state := range states {
			must(t, c.Restore(state))
			if _, got := run(t, c, show+"; echo stray >stray", Choices{}); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
}

func TestOnlyWholePathsAreRewritten(t *testing.T) {
	t.Setenv("HOME", "/home/u")
	r := newRelocator("/home/u/p", "/home/u/p", "/copy", func(string) string { return "WRAPPER" })
	for text, want := range map[string]string{
		"-I/home/u/p/inc DIR:PATH=/home/u/p '/home/u/p'": "-I/copy/inc DIR:PATH=/copy '/copy'",
		"cd ~/p; $(HOME)/p/a.c":                          "cd /copy; /copy/a.c",
		"/home/u/p2 /mnt/home/u/p $(X)/home/u/p":         "/home/u/p2 /mnt/home/u/p $(X)/home/u/p",
		"CC=/usr/bin/gcc /usr/lib/gcc $(P)/bin/gcc":      "CC=WRAPPER /usr/lib/gcc $(P)/bin/gcc",
	} {
		if got := r.text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
