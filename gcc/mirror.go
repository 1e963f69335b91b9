package gcc

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/codegen"
	"loopls/toolchain"
	"loopls/toolchain/flags"
)

// A mirror shows GCC unsaved text, for which it has no option. It is a copy of the file system in a scratch folder:
// the folders on the way to each unsaved file are real, and all else in them is a link to the original. The source
// and the include folders are named through it, so every #include finds what it would find after saving.
type mirror struct {
	root    string            // "" while there is nothing to replace.
	files   map[string][]byte // By the user's path.
	folders map[string]bool   // Those that are real in the mirror.
}

func newMirror(in Input) *mirror {
	m := &mirror{files: map[string][]byte{}, folders: map[string]bool{}}
	for path, text := range in.Files {
		text = codegen.WithoutLineDirectives(text)
		if saved, err := readRegular(path); err != nil || !bytes.Equal(saved, text) {
			m.files[path] = text
			m.keepFoldersOf(path)
		}
	}
	m.keepFoldersOf(in.Command.File)
	return m
}

// readRegular does not wait on a pipe.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, os.ErrInvalid
	}
	return os.ReadFile(path)
}

func (m *mirror) keepFoldersOf(path string) {
	for dir := filepath.Dir(path); !m.folders[dir]; dir = filepath.Dir(dir) {
		m.folders[dir] = true
	}
}

func (m *mirror) build(root string) error {
	if len(m.files) == 0 {
		return nil
	}
	m.root = root
	for folder := range m.folders {
		if err := os.MkdirAll(m.inside(folder), 0o700); err != nil {
			return err
		}
	}
	// Files come before links, so that no write can go through one.
	for path, text := range m.files {
		if err := os.WriteFile(m.inside(path), text, 0o600); err != nil {
			return err
		}
	}
	for folder := range m.folders {
		entries, _ := os.ReadDir(folder) // A new file's folder need not exist.
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if _, replaced := m.files[path]; replaced || m.folders[path] {
				continue
			}
			if err := os.Symlink(path, m.inside(path)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *mirror) inside(path string) string {
	return m.root + path[len(filepath.VolumeName(path)):]
}

// hide turns the mirror's paths in a text into the user's.
func (m *mirror) hide(text string) string {
	if m.root == "" {
		return text
	}
	return strings.ReplaceAll(text, m.root, "")
}

// source returns the argument that names the command's file.
func (m *mirror) source(command toolchain.Command) string {
	if m.root == "" {
		return command.Input()
	}
	return m.inside(command.File)
}

var includeFlags = []string{"-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"}

// flags returns the arguments with their headers and folders in the mirror.
func (m *mirror) flags(args flags.Args) []string {
	if m.root == "" {
		return args.List()
	}
	moved := args.Map(func(f flags.Flag) flags.Flag {
		if slices.Contains(includeFlags, f.Name) && f.Class != flags.Hidden && filepath.IsAbs(f.Value) {
			f.Value = m.inside(f.Value)
		}
		return f
	})
	return append(moved.List(), "-fmacro-prefix-map="+m.root+"=") // __FILE__ is part of the code.
}

// bypassed returns an unsaved file that GCC read from the disk after all, or "". A link's `..` leads out of the mirror.
func (m *mirror) bypassed(headers []string) string {
	for _, header := range headers {
		if path := m.unsavedAt(header); path != "" {
			return path
		}
	}
	return ""
}

// unsavedAt returns the unsaved file whose saved text GCC gets under a name, or "".
func (m *mirror) unsavedAt(name string) string {
	if len(m.files) == 0 {
		return ""
	}
	found, err := os.Stat(name)
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		if saved, missing := os.Stat(path); err == nil && missing == nil && os.SameFile(found, saved) {
			return path
		}
	}
	return ""
}

// widen makes real all folders that GCC went through, and replaces unsaved files under each name that it used.
func (m *mirror) widen(headers []string) {
	for _, header := range headers {
		if path := m.hide(header); path != header {
			for end := range path {
				if os.IsPathSeparator(path[end]) {
					m.keepFoldersOf(path[:end+1])
				}
			}
			if unsaved := m.unsavedAt(header); unsaved != "" {
				m.files[filepath.Clean(path)] = m.files[unsaved]
			}
		}
	}
}
