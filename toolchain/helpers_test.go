package toolchain

import (
	"cmp"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain/internal/paths"
	"loopls/toolchain/process"
)

const sum = "int sum(const int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }\n"

const databaseName, flagsName, clangdName = "compile_commands.json", "compile_flags.txt", ".clangd"

// TestMain leaves on PATH only what the tests need, so that no other compiler is found.
func TestMain(m *testing.M) {
	dir, remove, err := process.Scratch()
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range append([]string{"ld", "as"}, testkit.Clangs...) {
		path, err := exec.LookPath(name)
		if err = cmp.Or(err, os.Symlink(path, filepath.Join(dir, name))); err != nil {
			log.Fatal(err)
		}
	}
	if err := os.Setenv("PATH", dir); err != nil {
		log.Fatal(err)
	}
	m.Run()
	remove()
}

// slow skips a test that takes several seconds.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
}

// shared saves each test the probes of the others.
var shared Resolver

// project writes files into a new folder. In their text, ROOT stands for that folder.
func project(t *testing.T, files map[string]string) string {
	t.Helper()
	root := paths.Physical(t.TempDir())
	for name, text := range files {
		write(t, filepath.Join(root, name), strings.ReplaceAll(text, "ROOT", root))
	}
	return root
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o755))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// commands is a database with one entry for a.c for each command line.
func commands(lines ...string) string {
	for i, line := range lines {
		lines[i] = `{"directory": "ROOT", "file": "a.c", "command": "` + line + ` -c a.c -o a.o"}`
	}
	return "[" + strings.Join(lines, ",") + "]"
}

func resolve(t *testing.T, file, target string, s Settings) Command {
	t.Helper()
	c, err := shared.Resolve(t.Context(), file, target, s)
	must(t, err)
	return c
}

// compile runs the whole compiler on the command's file.
func compile(t *testing.T, c Command) process.Output {
	t.Helper()
	out, err := c.Run(t.Context(), append(c.Args.List(), "-S", "-o", "-", c.File), nil)
	must(t, err)
	return out
}

func mustCompile(t *testing.T, c Command) {
	t.Helper()
	if out := compile(t, c); out.ExitCode != 0 {
		t.Fatalf("%s %q:\n%s", c.File, c.Args.List(), out.Stderr)
	}
}

func wantFlags(t *testing.T, c Command, want string) {
	t.Helper()
	if got := strings.Join(c.Flags(), " "); got != want {
		t.Errorf("flags are %q, want %q", got, want)
	}
}

// wantNotes takes each note as its code, or as "code:part of its message".
func wantNotes(t *testing.T, c Command, want ...string) {
	t.Helper()
	if !slices.EqualFunc(c.Notes, want, func(note loop.Note, want string) bool {
		code, text, _ := strings.Cut(want, ":")
		return string(note.Code) == code && strings.Contains(note.Message, text)
	}) {
		t.Errorf("notes are %q, want %q", c.Notes, want)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error is %v, want one with %q", err, text)
	}
}
