package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// OwnClang copies the primary clang into a new folder, where a test can put .cfg files beside it.
// A link would not do, since clang looks beside the link's target.
func OwnClang(t testing.TB) string {
	t.Helper()
	installed, err := exec.LookPath(Clangs[0])
	if err != nil {
		t.Fatal(err)
	}
	if installed, err = filepath.EvalSymlinks(installed); err != nil {
		t.Fatal(err)
	}
	top := t.TempDir()
	// It finds its libraries and headers in ../lib.
	if err := os.Symlink(filepath.Join(filepath.Dir(installed), "..", "lib"), filepath.Join(top, "lib")); err != nil {
		t.Fatal(err)
	}
	program := Write(t, top, "bin/clang", "")
	// While this process held the copy open for writing, no other test could start it.
	Output(t, "install", installed, program)
	return program
}
