package sample

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"loopls/measure/program"
)

// mostEntries ends the search of a folder after about a second. No project has more, but a home folder may.
const mostEntries = 200_000

// A finder finds the binaries of a recording, which may come from another machine or from an earlier build.
type finder struct {
	folder   string // Of the recording.
	recorded time.Time
	buildIDs map[string]string // By the path at which the binary ran.
	nearby   func() []string   // The files of the project that may be binaries.
	idOf     map[string]string // Of those that were opened.
}

func newFinder(recording string, recorded time.Time, folders []string, buildIDs map[string]string) *finder {
	nearby := sync.OnceValue(func() (paths []string) {
		for _, folder := range folders {
			paths = append(paths, binariesUnder(folder)...)
		}
		return paths
	})
	return &finder{folder: filepath.Dir(recording), recorded: recorded, buildIDs: buildIDs, nearby: nearby, idOf: map[string]string{}}
}

// open returns nil if the binary is nowhere to be found.
func (f *finder) open(b *Binary) *program.File {
	id, name := cmp.Or(b.buildID, f.buildIDs[b.Path]), filepath.Base(b.Path)
	beside := filepath.Join(f.folder, name)
	if id == "" {
		return f.openByName(b.Path, beside)
	}
	cached := program.PerfCacheEntry(id)
	if file := f.openByID(id, b.Path, filepath.Join(cached, "elf"), cached, beside); file != nil {
		return file
	}
	return f.openByID(id, f.nearby()...)
}

func (f *finder) openByID(id string, paths ...string) *program.File {
	// An older perf pads a short id with zeros.
	matches := func(path string) bool { return strings.TrimRight(f.idOf[path], "0") == strings.TrimRight(id, "0") }
	for _, path := range paths {
		if _, known := f.idOf[path]; known && !matches(path) {
			continue
		}
		f.idOf[path] = ""
		if file, err := program.Open(path); err == nil {
			if f.idOf[path] = file.BuildID; matches(path) && file.HasCode() {
				return file
			}
			file.Close()
		}
	}
	return nil
}

// openByName serves a recording that has no id for a binary. Only its age can then show that it is not the one that ran.
func (f *finder) openByName(path, beside string) *program.File {
	if file, err := program.Open(path); err == nil {
		if !file.Modified.After(f.recorded) {
			return file
		}
		file.Close()
		return nil
	}
	if file, err := program.Open(beside); err == nil {
		return file
	}
	namesakes := slices.DeleteFunc(slices.Clone(f.nearby()), func(other string) bool { return filepath.Base(other) != filepath.Base(path) })
	if len(namesakes) != 1 {
		return nil
	}
	file, _ := program.Open(namesakes[0])
	return file
}

// binariesUnder lists the programs and shared libraries of a folder. A copy can have lost its mode, so a name without a dot counts too.
func binariesUnder(folder string) (paths []string) {
	entries := 0
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error { // It only skips.
		if entries++; entries > mostEntries {
			return fs.SkipAll
		}
		if err != nil || entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			if info.Mode()&0o111 != 0 || strings.Contains(entry.Name(), ".so") || filepath.Ext(path) == "" {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}
