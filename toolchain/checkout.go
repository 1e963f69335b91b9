package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"loopls/toolchain/compdb"
	"loopls/toolchain/internal/paths"
)

// A checkout is the folders whose contents are not trusted, with links followed.
type checkout []string

// newCheckout takes the folders, and the repositories that they lie in.
func newCheckout(folders ...string) (c checkout) {
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		folder = paths.Physical(folder)
		for outer := range paths.Upward(folder) {
			if (outer == folder || paths.IsRepository(outer)) && !paths.IsShared(outer) {
				c = append(c, outer)
			}
		}
	}
	return c
}

// holds reports whether path, or what it links to, is in the checkout.
func (c checkout) holds(path string) bool {
	return paths.WithinAny(paths.Physical(filepath.Dir(path)), c) || paths.WithinAny(paths.Physical(path), c)
}

// searchPath is PATH without its relative entries, then the usual places of an LLVM.
func searchPath() []string {
	folders := append(filepath.SplitList(os.Getenv("PATH")), paths.InstallFolders()...)
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

// usable reports whether path is a program outside the checkout, and not a build cache posing as one.
func (c checkout) usable(path string) bool {
	if _, err := exec.LookPath(path); err != nil {
		return false
	}
	return !c.holds(path) && !compdb.IsLauncher(paths.Physical(path))
}

// lookPath finds a program by name, or returns "".
func (c checkout) lookPath(name string) string {
	name = strings.TrimSuffix(name, paths.ProgramSuffix) + paths.ProgramSuffix
	for _, folder := range searchPath() {
		if path := filepath.Join(folder, name); c.usable(path) {
			return path
		}
	}
	return ""
}

// allowed reports whether a compile command may choose the program at path.
func allowed(path string, patterns []string) bool {
	folder := paths.Physical(filepath.Dir(path))
	onPath := slices.ContainsFunc(searchPath(), func(entry string) bool { return paths.Physical(entry) == folder })
	if onPath || paths.WithinAny(folder, paths.SystemFolders()) {
		return true
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, path)
		return filepath.IsAbs(pattern) && (matched || paths.Within(paths.Physical(path), paths.Physical(pattern)))
	})
}
