// Package scratch builds and runs a project in a copy, so that its checkout is only ever read.
//
// Build folders and commands name the checkout and the compiler by absolute paths, so those are rewritten as they are copied
// (relocate.go). What that misses is caught by the kernel (guard.go). Each compiler is reached through a small script, which
// records the command, adds flags and may start another compiler (wrappers.go, compiles.go).
//
// There is one copy, at one path, since builds write their path into what they make. A Snapshot saves its state, and putting
// one back touches only the files that differ, so two builds can be run in turn (snapshot.go).
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"loopls/toolchain/flags"
	"loopls/toolchain/process"
)

// A Copy is a scratch copy of a checkout. It is not safe for concurrent use.
type Copy struct {
	Root string // What stands for the checkout's top folder.

	checkout   string // With links followed.
	folder     string // It holds Root, and all else that is temporary.
	dir        string // Where commands start.
	remove     func()
	relocator  relocator
	wrappers   map[string]string // The compiler that each script stands for, by the script's path.
	env        []string
	guard      []string // The words before a shell line that keep it from the checkout.
	landlocked bool     // It stands in where there is no such guard.
	current    Snapshot // What Root was last seen to hold.
}

// versionControl names the folders that are not copied: they are large, and no part of a build.
var versionControl = []string{".git", ".hg", ".svn", ".jj"}

// New copies a checkout. Commands will start in the copy of dir. Both paths are absolute, with links followed.
func New(checkout, dir string) (*Copy, error) {
	folder, remove, err := process.Scratch()
	if err != nil {
		return nil, err
	}
	c := &Copy{checkout: checkout, folder: physical(folder), remove: remove, wrappers: map[string]string{}}
	c.Root = c.Temporary("copy")
	c.dir, _ = rebase(dir, checkout, c.Root)
	c.relocator = newRelocator(checkout, dir, c.Root, c.wrapperFor)
	if err := c.fill(); err != nil {
		remove()
		return nil, fmt.Errorf("cannot copy %s: %w", checkout, err)
	}
	c.env = c.environment()
	return c, nil
}

// Close removes the copy.
func (c *Copy) Close() { c.remove() }

// Temporary returns a path beside the copy, which goes when that does.
func (c *Copy) Temporary(name string) string { return filepath.Join(c.folder, name) }

// Path returns what a path of the user's names in the copy. One outside the checkout stays as it is.
func (c *Copy) Path(path string) string {
	if !filepath.IsAbs(path) {
		return filepath.Join(c.dir, path)
	}
	path, _ = rebase(c.relocator.folders(path), c.checkout, c.Root)
	return path
}

// Name returns a file's path from Root, if the file is in the copy and no link leads it out.
func (c *Copy) Name(path string) (name string, inside bool) {
	return rebase(physical(path), c.Root, "")
}

// Write replaces a file of the copy, and keeps its mode.
func (c *Copy) Write(name string, text []byte) error {
	path := filepath.Join(c.Root, name)
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	return replaceFile(path, text, info.Mode(), time.Now())
}

// TouchSources makes every C and C++ source newer than all that was built from it.
func (c *Copy) TouchSources() error {
	now := time.Now()
	return c.walk(func(name string, info fs.FileInfo) error {
		if !flags.IsSource(name) || !info.Mode().IsRegular() {
			return nil
		}
		return os.Chtimes(filepath.Join(c.Root, name), now, now)
	})
}

func (c *Copy) fill() error {
	if _, inside := rebase(c.folder, c.checkout, ""); inside {
		return errors.New("it holds the temporary folder; run loopls in the project's own folder, or set TMPDIR to a place outside it")
	}
	return filepath.WalkDir(c.checkout, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains(versionControl, entry.Name()) {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if err == nil {
			err = c.copyEntry(path, entry)
		}
		if errors.Is(err, fs.ErrPermission) { // The user's own build cannot read it either.
			return nil
		}
		return err
	})
}

func (c *Copy) copyEntry(path string, entry fs.DirEntry) error {
	to, _ := rebase(path, c.checkout, c.Root)
	info, err := entry.Info()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return os.Mkdir(to, 0o700)
	case info.Mode()&fs.ModeSymlink != 0:
		return c.copyLink(path, to)
	case !info.Mode().IsRegular():
		return nil
	}
	// An object from the future would never be rebuilt.
	modified := slices.MinFunc([]time.Time{info.ModTime(), time.Now()}, time.Time.Compare)
	if info.Size() > largestBuildFile {
		return copyFile(path, to, info.Mode(), modified)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return replaceFile(to, c.relocator.file(path, text), info.Mode(), modified)
}

// copyLink makes a link into the checkout lead into the copy, and any other lead where it did.
func (c *Copy) copyLink(path, to string) error {
	target, err := os.Readlink(path)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(path), target)
	}
	if moved, inside := rebase(target, c.checkout, c.Root); inside {
		return os.Symlink(moved, to)
	}
	if moved, inside := rebase(physical(target), c.checkout, c.Root); inside {
		target = moved
	}
	return os.Symlink(target, to)
}
