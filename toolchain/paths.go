package toolchain

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// absolute resolves path against dir as the system would: ".." after a symbolic link leaves its target.
func absolute(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = dir + string(filepath.Separator) + path
	}
	clean := filepath.Clean(path)
	if strings.Contains(path, "..") {
		if target, err := filepath.EvalSymlinks(path); err == nil && target != physical(clean) {
			return target
		}
	}
	return clean
}

// physical follows symbolic links, as far as path exists.
func physical(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(physical(dir), filepath.Base(path))
	}
	return path
}

// within reports whether path is folder or lies under it.
func within(path, folder string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

// rebase moves a path that lies under from to the same place under to.
func rebase(path, from, to string) string {
	if rel, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(to, rel)
	}
	return path
}

// spelledUnder returns the name under folder of a path that leads there through links, and any other path as it is.
func spelledUnder(folder, path string) string {
	if within(path, folder) {
		return path
	}
	if rel, err := filepath.Rel(physical(folder), physical(path)); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(folder, rel)
	}
	return path
}

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) })
}

// upward yields dir and each of its parents.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

func exists(elements ...string) bool {
	_, err := os.Stat(filepath.Join(elements...))
	return err == nil
}

// stamp changes when the file does, and is empty when there is none.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

// readText refuses pipes, devices and huge files, which a checkout could use to stall us.
func readText(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than %d MiB", path, limit>>20)
	}
	text, err := os.ReadFile(path)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}
