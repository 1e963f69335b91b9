package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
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
func places(file string, s Settings) (found []place, tried []string, err error) {
	visit := func(root string, folders ...string) bool {
		p := place{root: root}
		for _, folder := range folders {
			path := filepath.Join(folder, databaseName)
			if tried = append(tried, path); exists(path) {
				p.databases = append(p.databases, path)
			}
		}
		path := filepath.Join(folders[0], flagsName)
		if tried = append(tried, path); exists(path) {
			p.flags = path
		}
		if p.databases == nil && p.flags == "" {
			return false
		}
		found = append(found, p)
		return true
	}

	if s.CompileCommands != "" {
		path := absolute(s.base(), s.CompileCommands)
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

	for folder := range upward(filepath.Dir(file)) {
		config := filepath.Join(folder, clangdName)
		tried = append(tried, config)
		named, err := clangdDatabase(config, file)
		if err != nil {
			return nil, tried, err
		}
		if named == "None" {
			break
		}
		if named != "" && named != "Ancestors" && visit(folder, absolute(folder, named)) {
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
	if isWide(root) { // Its subfolders belong to other projects.
		return folders
	}
	for _, folder := range subfolders(root) {
		if !isBuildFolder(filepath.Base(folder)) {
			continue
		}
		if folder != folders[1] {
			folders = append(folders, folder)
		}
		if !exists(folder, databaseName) {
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

// clangdDatabase returns the CompilationDatabase that the .clangd file at path sets for file, or "".
func clangdDatabase(path, file string) (string, error) {
	text, err := readText(path, responseLimit)
	if err != nil || !bytes.Contains(text, []byte("CompilationDatabase")) {
		return "", nil //nolint:nilerr // No such file, or one that is only clangd's business.
	}
	rel, _ := filepath.Rel(filepath.Dir(path), file)
	var named string
	for fragments := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var fragment struct {
			If struct {
				PathMatch   patterns `yaml:"PathMatch"`
				PathExclude patterns `yaml:"PathExclude"`
			} `yaml:"If"`
			CompileFlags struct {
				Database string `yaml:"CompilationDatabase"`
			} `yaml:"CompileFlags"`
		}
		if err := fragments.Decode(&fragment); errors.Is(err, io.EOF) {
			return named, nil
		} else if err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		applies := (fragment.If.PathMatch == nil || fragment.If.PathMatch.match(rel)) && !fragment.If.PathExclude.match(rel)
		if applies && fragment.CompileFlags.Database != "" {
			named = fragment.CompileFlags.Database
		}
	}
}

// patterns are one regular expression, or a list of them.
type patterns []string

func (p *patterns) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p = patterns{node.Value}
		return nil
	}
	return node.Decode((*[]string)(p))
}

func (p patterns) match(path string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", filepath.ToSlash(path))
		return matched
	})
}

// Inputs lists the paths, existing or not, whose change may change the command of file.
func (r *Resolver) Inputs(file string, s Settings) []string {
	if s.Flags != nil {
		return nil
	}
	_, tried, _ := places(file, s) // A broken setting has inputs too.
	return tried
}
