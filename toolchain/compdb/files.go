package compdb

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// Files lists the source files under folder: those of its compile database or, without one, all of them.
func (f *Finder) Files(folder string, o Options) (files []string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	found, _, err := places(filepath.Join(folder, "*.c"), o)
	if err != nil {
		return nil, err
	}
	for _, p := range found {
		for _, path := range p.databases {
			if db, err := f.database(path); err == nil {
				files = append(files, db.sourcesUnder(folder)...)
			} else if o.Flags == nil { // With flags of their own, the user needs no database.
				return nil, err
			}
		}
		if files != nil {
			slices.Sort(files)
			return slices.Compact(files), nil
		}
	}
	if files = sourcesUnder(folder); files == nil {
		return nil, fmt.Errorf("%s holds no C or C++ source file", folder)
	}
	return files, nil
}

func (db *database) sourcesUnder(folder string) (files []string) {
	spelled := map[string]string{} // Following links is slow, and entries share few folders.
	for _, e := range db.entries {
		dir, name := filepath.Split(e.File)
		if spelled[dir] == "" {
			spelled[dir] = paths.SpelledUnder(folder, dir)
		}
		file := filepath.Join(spelled[dir], name)
		if paths.Within(file, folder) && flags.IsSource(file) && !strings.HasPrefix(name, "cmake_pch.") {
			files = append(files, file)
		}
	}
	return files
}

// sourcesUnder leaves out hidden folders and build folders.
func sourcesUnder(folder string) (files []string) {
	// The separator makes the walk enter a folder that is itself a link. What cannot be read is left out.
	top := folder + string(filepath.Separator)
	_ = filepath.WalkDir(top, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || path == top:
		case e.IsDir() && (strings.HasPrefix(e.Name(), ".") || e.Name() == "CMakeFiles" || e.Name() == "meson-private"):
			return filepath.SkipDir
		case !e.IsDir() && flags.IsSource(path):
			files = append(files, path)
		}
		return nil
	})
	return files
}
