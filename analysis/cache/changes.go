package cache

import (
	"os"
	"time"
)

// changes tells what has changed on disk since a compile started.
type changes struct {
	started time.Time
	known   map[string]bool
}

// at reports whether the file at a path was written, or the path was made to lead to another file.
func (c changes) at(path string) bool {
	changed, known := c.known[path]
	if known || parent(path) == path {
		return changed
	}
	c.known[path] = false // Links may form a circle.
	changed = c.at(parent(path)) || c.entry(path)
	c.known[path] = changed
	return changed
}

func (c changes) entry(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return true
	}
	touched := statusChanged(path, info)
	if info.IsDir() {
		// A new entry sets both of a folder's times, and a move only one.
		return c.since(touched) && !touched.Equal(info.ModTime())
	}
	if c.since(touched) || info.Mode()&os.ModeSymlink == 0 {
		return c.since(touched)
	}
	target, err := os.Readlink(path)
	return err != nil || c.at(join(parent(path), target))
}

// entriesOf reports whether a folder gained or lost an entry.
func (c changes) entriesOf(folder string) bool {
	info := stat(folder)
	return info != nil && c.since(info.ModTime()) && !isScratch(folder)
}

// isScratch tells the folder that each compile changes itself.
func isScratch(folder string) bool { return os.SameFile(stat(folder), stat(os.TempDir())) }

// since disregards a time in the future, which comes from another machine's clock.
func (c changes) since(t time.Time) bool { return t.After(c.started) && t.Before(time.Now()) }
