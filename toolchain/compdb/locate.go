package compdb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"loopls/toolchain/internal/paths"
)

const (
	databaseName = "compile_commands.json"
	flagsName    = "compile_flags.txt"
	clangdName   = ".clangd"
)

// A place is a folder with the files, in or below it, that say how its sources are compiled.
type place struct {
	root      string // "" when the user named the database.
	databases []string
	flags     string // A compile_flags.txt, or "".
}

// places lists, nearest first, where the command for file may be. It also returns every path that it tried.
func places(file string, o Options) (found []place, tried []string, err error) {
	visit := func(root string, folders ...string) bool {
		p := place{root: root}
		for _, folder := range folders {
			path := filepath.Join(folder, databaseName)
			if tried = append(tried, path); paths.Exists(path) {
				p.databases = append(p.databases, path)
			}
		}
		path := filepath.Join(folders[0], flagsName)
		if tried = append(tried, path); paths.Exists(path) {
			p.flags = path
		}
		if p.databases == nil && p.flags == "" {
			return false
		}
		found = append(found, p)
		return true
	}

	if o.Database != "" {
		path := paths.Absolute(o.base(), o.Database)
		switch info, err := os.Stat(path); {
		case err != nil || info.IsDir() && !visit("", path):
			return nil, append(tried, path), fmt.Errorf("no compile database at %s, which your settings name", path)
		case info.IsDir():
			return found, tried, nil
		case filepath.Ext(path) == ".txt":
			return []place{{flags: path}}, []string{path}, nil
		}
		return []place{{databases: []string{path}}}, []string{path}, nil
	}

	for folder := range paths.Upward(filepath.Dir(file)) {
		config := filepath.Join(folder, clangdName)
		tried = append(tried, config)
		named, err := clangdDatabase(config, file)
		if err != nil {
			return nil, tried, err
		}
		if named == "None" {
			break
		}
		if named != "" && named != "Ancestors" && visit(folder, paths.Absolute(folder, named)) {
			break
		}
		if visit(folder, buildFolders(folder)...) && found[len(found)-1].flags != "" {
			break
		}
	}
	return found, tried, nil
}

var isBuildFolder = regexp.MustCompile(`^(_?build.*|out|cmake-build-.*)$`).MatchString

// buildFolders lists root, then the usual build folders in it, two levels deep for out/build/NAME.
func buildFolders(root string) []string {
	folders := []string{root, filepath.Join(root, "build")}
	if paths.IsShared(root) { // Its subfolders belong to other projects.
		return folders
	}
	for _, folder := range subfolders(root) {
		if !isBuildFolder(filepath.Base(folder)) {
			continue
		}
		if folder != folders[1] {
			folders = append(folders, folder)
		}
		if !paths.Exists(folder, databaseName) {
			folders = slices.Concat(folders, subfolders(folder), subfolders(filepath.Join(folder, "build")))
		}
	}
	return folders
}

func subfolders(dir string) (folders []string) {
	entries, _ := os.ReadDir(dir) // What cannot be listed holds nothing for us.
	for _, e := range entries {
		if e.IsDir() || e.Type() == os.ModeSymlink {
			folders = append(folders, filepath.Join(dir, e.Name()))
		}
	}
	return folders
}

// Inputs lists the paths, existing or not, whose change may change the command of file.
func (f *Finder) Inputs(ctx context.Context, file string, o Options) (inputs []string) {
	if o.Flags == nil {
		_, inputs, _ = places(file, o)
	}
	commands, _ := f.Find(ctx, file, o) // A broken command or setting has inputs too.
	for _, c := range commands {
		inputs = append(inputs, c.ResponseFiles...)
	}
	return inputs
}
