package cache

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// Inputs is all on disk that decided a compile's result: what it read, and what it looked for.
// The cache checks it before each use of a result, and the server watches it. It is never changed.
//
// A path is spelled as the compiler tried it, so it may lead through links and "..".
type Inputs struct {
	Read    map[string]xxh3.Uint128 // The content of each file that was read.
	Probes  []Probe                 // Where it looked without reading.
	Aliases map[string]string       // Other names that led to a file of Read.

	// Folders are those in which any new entry may matter.
	Folders []string
	// Untracked says that the result hangs on more than is listed, such as the time of day.
	Untracked bool
	// Unsettled says that a file changed during the compile, which may have seen it before or after.
	Unsettled bool
}

// A Probe is what a compile found at a path.
type Probe struct {
	Path  string
	Found Kind
}

// A Kind is what is at a path. Compilers pass over a folder that has a header's name.
type Kind uint8

// The kinds of thing at a path.
const (
	Nothing Kind = iota
	File
	Folder
)

// Complete reports whether a result may be used again for as long as the inputs are Unchanged.
func (in Inputs) Complete() bool { return !in.Untracked && !in.Unsettled }

// Unchanged reports whether a compile would find the same as when the inputs were observed. Buffers replace files on disk.
func (in Inputs) Unchanged(buffers map[string][]byte) bool {
	files := newView(buffers)
	for path, sum := range in.Read {
		if text, _, err := files.read(path); err != nil || xxh3.Hash128(text) != sum {
			return false
		}
	}
	for alias, path := range in.Aliases {
		if !os.SameFile(stat(alias), stat(path)) {
			return false
		}
	}
	return !slices.ContainsFunc(in.Probes, func(p Probe) bool { return files.kind(p.Path) != p.Found })
}

// Paths lists the paths, existing or not, whose change may change the result.
func (in Inputs) Paths() []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(in.Read)), maps.Keys(in.Aliases))
	for _, p := range in.Probes {
		paths = append(paths, p.Path)
	}
	return paths
}

// Except returns the inputs without some paths.
func (in Inputs) Except(unwanted func(path string) bool) Inputs {
	in.Read, in.Aliases = maps.Clone(in.Read), maps.Clone(in.Aliases)
	maps.DeleteFunc(in.Read, func(path string, _ xxh3.Uint128) bool { return unwanted(path) })
	maps.DeleteFunc(in.Aliases, func(alias, _ string) bool { return unwanted(alias) })
	in.Probes = slices.DeleteFunc(slices.Clone(in.Probes), func(p Probe) bool { return unwanted(p.Path) })
	return in
}

// A view is the disk as a compile sees it, with unsaved buffers in place of their files.
type view struct {
	buffers map[string][]byte
	onDisk  map[string]fs.FileInfo // Of each buffer, since a link may lead to its file under another name.
}

func newView(buffers map[string][]byte) view {
	v := view{buffers, map[string]fs.FileInfo{}}
	for path := range buffers {
		v.onDisk[path] = stat(path)
	}
	return v
}

// read returns a file's text. info is nil for a buffer that has no file.
func (v view) read(path string) (text []byte, info fs.FileInfo, err error) {
	if text, unsaved := v.buffers[path]; unsaved {
		return text, v.onDisk[path], nil
	}
	if info = stat(path); info == nil || !info.Mode().IsRegular() {
		return nil, info, os.ErrInvalid // Opening a pipe would wait for ever.
	}
	for name, file := range v.onDisk {
		if os.SameFile(info, file) {
			return v.buffers[name], info, nil
		}
	}
	text, err = readSized(path, info.Size())
	return text, info, err
}

// readSized is os.ReadFile without a second question about the size, which adds up over hundreds of headers.
func readSized(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	text := make([]byte, size)
	_, err = io.ReadFull(file, text)
	return text, errors.Join(err, file.Close())
}

func (v view) kind(path string) Kind {
	if _, unsaved := v.buffers[path]; unsaved {
		return File
	}
	switch info := stat(path); {
	case info == nil:
		return Nothing
	case info.IsDir():
		return Folder
	}
	return File
}

// stat returns nil where there is nothing.
func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

const separator = string(filepath.Separator)

// parent and join leave ".." in place, since after a link it leaves the link's target.
func parent(path string) string {
	folder, _ := filepath.Split(path)
	if len(folder) <= len(filepath.VolumeName(folder))+1 {
		return folder
	}
	return folder[:len(folder)-1]
}

func join(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return strings.TrimSuffix(folder, separator) + separator + filepath.FromSlash(name)
}
