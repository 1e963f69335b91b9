// Package paths answers questions about files and folders, with the care that symbolic links
// and an untrusted checkout call for.
package paths

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
)

// Absolute resolves path against dir as the system would: ".." after a symbolic link leaves its target.
func Absolute(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = dir + string(filepath.Separator) + path
	}
	clean := filepath.Clean(path)
	if strings.Contains(path, "..") {
		if target, err := filepath.EvalSymlinks(path); err == nil && target != Physical(clean) {
			return target
		}
	}
	return clean
}

// Physical follows symbolic links, as far as path exists.
func Physical(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Physical(dir), filepath.Base(path))
	}
	return path
}

// Within reports whether path is folder or lies under it.
func Within(path, folder string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

// Rebase moves a path that lies under from to the same place under to.
func Rebase(path, from, to string) string {
	if rel, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(to, rel)
	}
	return path
}

// SpelledUnder returns the name under folder of a path that leads there through links, and any other path as it is.
func SpelledUnder(folder, path string) string {
	if Within(path, folder) {
		return path
	}
	if rel, err := filepath.Rel(Physical(folder), Physical(path)); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(folder, rel)
	}
	return path
}

// WithinAny reports whether path is within one of the folders.
func WithinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return Within(path, folder) })
}

// Upward yields dir and each of its parents.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

// Exists reports whether there is a file or folder at the joined path.
func Exists(elements ...string) bool {
	_, err := os.Stat(filepath.Join(elements...))
	return err == nil
}

// IsShared reports whether a folder holds more than one project, as the home folder does.
// A file that is saved there does not make ~/bin part of a checkout.
func IsShared(folder string) bool {
	home, _ := os.UserHomeDir()
	shared := append(SystemPath(), home, Physical(home), os.TempDir(), Physical(os.TempDir()))
	return slices.ContainsFunc(shared, func(path string) bool { return Within(path, folder) })
}

// IsRepository reports whether folder is the top of a working copy.
func IsRepository(folder string) bool { return Exists(folder, ".git") || Exists(folder, ".hg") }

// ProgramName returns a program's name without its folder or ".exe".
func ProgramName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// Stamp changes when the file does, and is empty when there is none.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

// ReadText refuses pipes, devices and huge files, which a checkout could use to stall us.
func ReadText(path string, limit int64) ([]byte, error) {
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
	return bytes.TrimPrefix(fromUTF16(text), []byte("\uFEFF")), err
}

// fromUTF16 decodes a text that starts with that encoding's byte order mark, as tools on Windows write them.
func fromUTF16(text []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(text) >= 2 && order.Uint16(text) == '\uFEFF' {
			units := make([]uint16, len(text)/2)
			for i := range units {
				units[i] = order.Uint16(text[2*i:])
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	return text
}
