package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"loopls/internal/testkit"
)

func TestMoveDuringACompileIsAChange(t *testing.T) {
	for moved, path := range map[string]string{"old/m.h": "new", "old": "new/m.h", "link": "new/m.h"} {
		dir := t.TempDir()
		header := testkit.Write(t, dir, "old/m.h", "")
		if err := os.Symlink("old", filepath.Join(dir, "link")); err != nil {
			t.Fatal(err)
		}
		started := time.Now()
		// The clock of a file system moves in steps.
		for !stat(testkit.Write(t, dir, "clock", "x")).ModTime().After(started) {
			time.Sleep(time.Millisecond)
		}
		if (changes{started, map[string]bool{}}).at(header) {
			t.Errorf("%s counts as changed before the move", header)
		}
		if err := os.Rename(filepath.Join(dir, moved), filepath.Join(dir, "new")); err != nil {
			t.Fatal(err)
		}
		if !(changes{started, map[string]bool{}}).at(filepath.Join(dir, path)) {
			t.Errorf("the move of %s is missed", moved)
		}
	}
}
