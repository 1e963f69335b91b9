package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A checkout is the folders whose contents are not trusted, with links followed.
type checkout []string

// newCheckout takes the folders, and the repositories that they lie in.
func newCheckout(folders ...string) (c checkout) {
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		folder = physical(folder)
		for outer := range upward(folder) {
			if (outer == folder || isRepository(outer)) && !isWide(outer) {
				c = append(c, outer)
			}
		}
	}
	return c
}

// isWide reports whether a folder holds more than one project: a file saved
// in the home folder does not make ~/bin part of a checkout.
func isWide(folder string) bool {
	home, _ := os.UserHomeDir()
	shared := append(systemPath(), home, physical(home), os.TempDir(), physical(os.TempDir()))
	return slices.ContainsFunc(shared, func(path string) bool { return within(path, folder) })
}

func isRepository(folder string) bool { return exists(folder, ".git") || exists(folder, ".hg") }

// holds reports whether path, or what it links to, is in the checkout.
func (c checkout) holds(path string) bool {
	return withinAny(physical(filepath.Dir(path)), c) || withinAny(physical(path), c)
}

// searchPath is PATH without its relative entries, then the usual places of an LLVM.
func searchPath() []string {
	folders := append(filepath.SplitList(os.Getenv("PATH")), installFolders()...)
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

// usable reports whether path is a program outside the checkout, and not a build cache posing as one.
func (c checkout) usable(path string) bool {
	if _, err := exec.LookPath(path); err != nil {
		return false
	}
	return !c.holds(path) && !wrappers[programName(physical(path))]
}

// lookPath finds a program by name, or returns "".
func (c checkout) lookPath(name string) string {
	for _, folder := range searchPath() {
		if path := filepath.Join(folder, strings.TrimSuffix(name, programSuffix)+programSuffix); c.usable(path) {
			return path
		}
	}
	return ""
}

var wrappers = map[string]bool{"ccache": true, "sccache": true, "distcc": true, "icecc": true, "icerun": true, "buildcache": true, "env": true}

func programName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }
