// Package testkit holds what the tests of several packages need.
package testkit

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Clangs are the compilers that the tests cover, the primary one first.
var Clangs = []string{"clang-22", "clang-19", "clang-15"}

// Seed makes a rapid property test repeatable, unless the command line gives a seed.
func Seed(t testing.TB) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
}

// Slow skips, under -short, a test that takes more than about three seconds.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// Output runs a program that must succeed, and returns its standard output.
func Output(t testing.TB, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

// Write creates a file and the folders above it, and returns its path.
func Write(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var root = sync.OnceValues(func() ([]byte, error) { return exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output() })

// Root returns the top folder of the source tree.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(dir))
}

var build sync.Once

// Binary brings bin/loopls up to date and returns its path.
func Binary(t testing.TB) string {
	t.Helper()
	build.Do(func() { Output(t, "make", "--silent", "-C", Root(t), "build") })
	return filepath.Join(Root(t), "bin", "loopls")
}
