package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// base is the folder that relative settings start from.
func (s Settings) base() string {
	base, _ := filepath.Abs(s.Workspace) // Fails only when the current folder is gone.
	return base
}

// defaultRoot is the project's root when no database marks it.
func (s Settings) defaultRoot(file string) string {
	for folder := range upward(filepath.Dir(file)) {
		if isRepository(folder) && !isWide(folder) {
			return folder
		}
	}
	if within(file, s.base()) {
		return s.base()
	}
	return filepath.Dir(file)
}

func (r *Resolver) recipeFor(ctx context.Context, file string, s Settings) (recipe, error) {
	if s.Flags != nil {
		words, err := expand(s.Flags, s.base())
		return recipe{words: words, dir: s.base(), root: s.defaultRoot(file)}, err
	}
	found, _, err := places(file, s)
	if target := physical(file); err == nil && found == nil && target != file {
		found, _, err = places(target, s)
	}
	if err != nil {
		return recipe{}, err
	}
	for i := range found {
		found[i].root = cmp.Or(found[i].root, s.defaultRoot(file))
		// A generated file finds the database in its build folder, which is not the project's root.
		if i > 0 && len(found[0].databases) > 0 && slices.Contains(found[i].databases, found[0].databases[0]) && !isWide(found[i].root) {
			found[0].root = found[i].root
		}
	}

	for _, p := range found {
		if own, ok, err := r.ownRecipe(file, p); ok || err != nil {
			return own, err
		}
	}
	for _, p := range found {
		if borrowed, ok, err := r.borrowedRecipe(ctx, file, p); ok || err != nil {
			return borrowed, err
		}
	}
	root := s.defaultRoot(file)
	guess := recipe{words: []string{"-O2"}, dir: root, root: root, guessed: true}
	if len(found) > 0 && len(found[0].databases) > 0 && !isWide(found[0].root) {
		guess.source = found[0].databases[0]
	}
	return r.withIncluder(ctx, file, guess, filepath.Dir(file)), nil
}

// ownRecipe finds the file's entry: the first of those most like the
// build that ships. A broken database matters only if no other has the file.
func (r *Resolver) ownRecipe(file string, p place) (best recipe, ok bool, broken error) {
	for _, path := range p.databases {
		db, err := r.database(path)
		if err != nil {
			broken = cmp.Or(broken, err)
			continue
		}
		for _, e := range db.entriesFor(file) {
			candidate, err := db.recipe(e)
			if err != nil {
				return recipe{}, false, err
			}
			candidate.root = p.root
			distance := candidate.args().distanceFromRelease()
			if distance == 0 {
				return candidate, true, nil
			}
			if !ok || distance < best.args().distanceFromRelease() {
				best, ok = candidate, true
			}
		}
	}
	if ok {
		return best, true, nil
	}
	return recipe{}, false, broken
}

// distanceFromRelease is 0 for a build that optimizes fully and is not instrumented.
func (a Args) distanceFromRelease() int {
	distance := map[string]int{"": 4, "-O0": 4, "-Og": 4, "-O": 2, "-O1": 2}[a.last(level).name]
	if slices.ContainsFunc(a.flags, func(f flag) bool { return isInstrumentation(f.name) }) {
		distance++
	}
	return distance
}

var isInstrumentation = regexp.MustCompile(`^-f(sanitize=|profile-(arcs|generate|instr-generate))`).MatchString

func (r recipe) args() Args {
	args, _ := filter(r.words, r.dir)
	return args
}

// Files lists the source files under folder: those of its compile database or, without one, all of them.
func (r *Resolver) Files(folder string, s Settings) (files []string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	found, _, err := places(filepath.Join(folder, "*.c"), s)
	if err != nil {
		return nil, err
	}
	folders := map[string]string{} // Following links is slow, and entries share few folders.
	for _, p := range found {
		for _, path := range p.databases {
			db, err := r.database(path)
			if err != nil && s.Flags == nil {
				return nil, err
			} else if err != nil {
				continue
			}
			for _, e := range db.entries {
				dir, name := filepath.Split(e.File)
				if folders[dir] == "" {
					folders[dir] = spelledUnder(folder, dir)
				}
				file := filepath.Join(folders[dir], name)
				if within(file, folder) && isSource(file) && !strings.HasPrefix(filepath.Base(file), "cmake_pch.") {
					files = append(files, file)
				}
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

var sourceExtensions = set(`.c .i .cc .cpp .cxx .c++ .cp .C .CPP .ii`)

func isSource(path string) bool { return sourceExtensions[filepath.Ext(path)] }

// sourcesUnder leaves out hidden folders and build folders.
func sourcesUnder(folder string) (files []string) {
	// The separator makes the walk enter a folder that is itself a link. What cannot be read is left out.
	top := folder + string(filepath.Separator)
	_ = filepath.WalkDir(top, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || path == top:
		case e.IsDir() && (strings.HasPrefix(e.Name(), ".") || e.Name() == "CMakeFiles" || e.Name() == "meson-private"):
			return filepath.SkipDir
		case !e.IsDir() && isSource(path):
			files = append(files, path)
		}
		return nil
	})
	return files
}
