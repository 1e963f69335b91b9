package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	separator = string(filepath.Separator)
	anyEntry  = "*"
	// mostLinks is where Linux gives up on a path, so a circle of links ends.
	mostLinks = 40
)

// routes are the ways to the watched paths. Their own names are free of links, since a folder can be watched under one name only.
type routes struct {
	through map[string][]string // For each entry of a folder, the watched paths whose way leads through it.
	folders map[string]bool     // Those that are watched.
	files   map[string]bool     // Those that are watched beside their folders, since they have hard links.

	watch   func(path string)
	entries map[string]entry // Most paths share their first steps.
	shared  []string
}

type entry struct {
	isFolder bool
	target   string // Of a link.
}

// trace follows each path. It calls watch for a folder before it looks inside, so that no change falls between the two.
func trace(paths []string, watch func(path string)) *routes {
	r := &routes{
		through: map[string][]string{}, folders: map[string]bool{}, files: map[string]bool{},
		watch: watch, entries: map[string]entry{},
	}
	home, _ := os.UserHomeDir() // Without one, only the temporary folder is shared.
	for _, folder := range []string{home, os.TempDir()} {
		if physical, err := filepath.EvalSymlinks(folder); err == nil {
			r.shared = append(r.shared, physical)
		}
	}
	for _, path := range paths {
		r.follow(path)
	}
	return r
}

func (r *routes) follow(path string) {
	folder, steps := split(path)
	for links := 0; len(steps) > 0 && links < mostLinks; {
		next := filepath.Join(folder, steps[0])
		if steps = steps[1:]; len(next) <= len(folder) { // The step was "." or "..".
			folder = next
			continue
		}
		// A folder that all programs share is too busy to watch merely for being on the way.
		if len(steps) == 0 || !r.isShared(folder) || !r.entry(next).isFolder {
			r.enter(folder)
		}
		r.through[next] = append(r.through[next], path)
		switch e := r.entry(next); {
		case e.target != "":
			top, first := split(e.target)
			if links, steps = links+1, append(first, steps...); filepath.IsAbs(e.target) {
				folder = top
			}
		case e.isFolder:
			folder = next
		default:
			return
		}
	}
}

// split returns the root of a path's volume, and the names that follow.
func split(path string) (top string, steps []string) {
	volume := filepath.VolumeName(path)
	return volume + separator, strings.Split(filepath.FromSlash(path[len(volume):]), separator)
}

func (r *routes) enter(folder string) {
	if !r.folders[folder] {
		r.folders[folder] = true
		r.watch(folder)
	}
}

func (r *routes) entry(path string) entry {
	e, known := r.entries[path]
	if !known {
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			e.isFolder = true
		} else if err == nil && !info.Mode().IsRegular() {
			e.target, _ = os.Readlink(path) // What is no link leads nowhere.
		} else if err == nil && hasOtherNames(info) {
			r.files[path] = true
			r.watch(path)
		}
		r.entries[path] = e
	}
	return e
}

func (r *routes) isShared(folder string) bool {
	return slices.ContainsFunc(r.shared, func(shared string) bool { return contains(folder, shared) })
}

// contains reports whether path is folder or lies under it.
func contains(folder, path string) bool {
	return strings.HasPrefix(path+separator, strings.TrimSuffix(folder, separator)+separator)
}
