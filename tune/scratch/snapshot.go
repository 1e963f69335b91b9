package scratch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Snapshot is the state of the copy at one time, by each entry's path from Root. Snapshots share what did not change.
type Snapshot map[string]*entry

// An entry is a file, a folder or a link. It never changes.
type entry struct {
	mode     fs.FileMode
	size     int64
	modified time.Time
	saved    string // Where a file's content is kept, or where a link leads.
}

// isAt reports whether what lies at a path is still this entry. A nil entry is nowhere.
func (e *entry) isAt(path string, info fs.FileInfo) bool {
	switch {
	case e == nil || e.mode.Type() != info.Mode().Type():
		return false
	case info.IsDir():
		return true
	case info.Mode().IsRegular():
		return e.size == info.Size() && e.modified.Equal(info.ModTime())
	}
	target, _ := os.Readlink(path) // A pipe or a socket has none.
	return e.saved == target
}

// Save returns the copy's state.
func (c *Copy) Save() (Snapshot, error) {
	store, err := os.MkdirTemp(c.folder, "saved")
	if err != nil {
		return nil, err
	}
	s := Snapshot{}
	err = c.walk(func(name string, info fs.FileInfo) (err error) {
		path := filepath.Join(c.Root, name)
		if known := c.current[name]; known.isAt(path, info) {
			s[name] = known
			return nil
		}
		e := &entry{mode: info.Mode(), size: info.Size(), modified: info.ModTime()}
		switch {
		case e.mode.IsRegular():
			e.saved = filepath.Join(store, name)
			if err = os.MkdirAll(filepath.Dir(e.saved), 0o700); err == nil {
				err = copyFile(path, e.saved, 0o600, e.modified)
			}
		case e.mode&fs.ModeSymlink != 0:
			e.saved, err = os.Readlink(path)
		case !e.mode.IsDir():
			return nil
		}
		s[name] = e
		return err
	})
	c.current = s
	return s, err
}

// Restore puts the copy back into a saved state. That also undoes what a run wrote.
func (c *Copy) Restore(s Snapshot) error {
	missing := maps.Clone(s)
	err := c.walk(func(name string, info fs.FileInfo) error {
		path, wanted := filepath.Join(c.Root, name), s[name]
		// Two files of one size and date may still differ.
		if wanted.isAt(path, info) && (wanted == c.current[name] || !info.Mode().IsRegular()) {
			delete(missing, name)
			return nil
		}
		if err := os.RemoveAll(path); err != nil || !info.IsDir() {
			return err
		}
		return fs.SkipDir
	})
	if err != nil {
		return err
	}
	c.current = s
	for _, name := range slices.Sorted(maps.Keys(missing)) { // A folder sorts before its contents.
		if err := missing[name].putAt(filepath.Join(c.Root, name)); err != nil {
			return err
		}
	}
	return nil
}

func (e *entry) putAt(path string) error {
	switch {
	case e.mode.IsDir():
		return os.Mkdir(path, 0o700)
	case e.mode.IsRegular():
		return copyFile(e.saved, path, e.mode, e.modified)
	}
	return os.Symlink(e.saved, path)
}

// Discard frees the disk space of the files that s does not share with the snapshots that it came from. It cannot be restored afterwards.
func (s Snapshot) Discard(origins ...Snapshot) {
	for name, e := range s {
		shared := slices.ContainsFunc(origins, func(origin Snapshot) bool { return origin[name] == e })
		if !shared && e.mode.IsRegular() {
			_ = os.Remove(e.saved) // At worst it stays until Close.
		}
	}
}
