package testkit

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// RunWithKnownClangs runs a package's tests, from its TestMain. loopls takes the newest clang on
// PATH where none is named, so each that the tests do not cover is hidden behind the primary one.
func RunWithKnownClangs(m *testing.M) {
	dir, err := os.MkdirTemp("", "loopls-clangs")
	if err == nil {
		err = hideOtherClangs(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(dir) // It holds only links.
}

var clangName = regexp.MustCompile(`^clang(-\d+)?$`)

func hideOtherClangs(dir string) error {
	primary, err := exec.LookPath(Clangs[0])
	if err != nil {
		return err
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(folder) // PATH may name a folder that does not exist.
		for _, entry := range entries {
			if !clangName.MatchString(entry.Name()) || slices.Contains(Clangs, entry.Name()) {
				continue
			}
			if err := os.Symlink(primary, filepath.Join(dir, entry.Name())); err != nil && !os.IsExist(err) {
				return err
			}
		}
	}
	return os.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
}
