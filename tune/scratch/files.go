package scratch

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// physical follows the links of a path, if it exists.
func physical(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// rebase moves a path from under one folder to under another. A path elsewhere stays.
func rebase(path, from, to string) (moved string, inside bool) {
	relative, err := filepath.Rel(from, path)
	if err != nil || !filepath.IsLocal(relative) {
		return path, false
	}
	return filepath.Join(to, relative), true
}

func copyFile(from, to string, mode fs.FileMode, modified time.Time) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // It was only read.
	return create(to, source, mode, modified)
}

func replaceFile(path string, text []byte, mode fs.FileMode, modified time.Time) error {
	return create(path, bytes.NewReader(text), mode, modified)
}

// create makes a new file in place of any that is there, so that it writes through no link.
func create(path string, content io.Reader, mode fs.FileMode, modified time.Time) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close(), os.Chtimes(path, modified, modified))
}

// walk visits all that is under Root, each folder before its contents.
func (c *Copy) walk(visit func(name string, info fs.FileInfo) error) error {
	return filepath.Walk(c.Root, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == c.Root {
			return err
		}
		return visit(path[len(c.Root)+1:], info)
	})
}
