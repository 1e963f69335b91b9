package scratch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/toolchain/flags"
)

// A Compile is what a build asked of a compiler for one source, with the Choices made. It is an entry of a compile database.
type Compile struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
}

// An invocation is one start of a compiler, with the copy's paths.
type invocation struct {
	dir   string
	words []string
}

// invocations returns those that the wrappers recorded since Choose.
func (c *Copy) invocations() (all []invocation, err error) {
	records, err := os.ReadDir(c.Temporary(compileLog))
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		text, err := os.ReadFile(filepath.Join(c.Temporary(compileLog), record.Name()))
		if err != nil {
			return nil, err
		}
		if words := strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00"); len(words) > 1 {
			all = append(all, invocation{c.Path(words[0]), lists.Map(words[1:], c.relocator.folders)})
		}
	}
	return all, nil
}

// Compiles returns those since Choose, in the order of their files. Sources that are gone, as configure's tests are, are left out.
func (c *Copy) Compiles() (compiles []Compile, err error) {
	invocations, err := c.invocations()
	for _, in := range invocations {
		compiles = append(compiles, in.compiles()...)
	}
	slices.SortFunc(compiles, func(a, b Compile) int {
		return slices.Compare(append([]string{a.File}, a.Arguments...), append([]string{b.File}, b.Arguments...))
	})
	return compiles, err
}

// Strays returns the files that compilers have left outside the copy since Choose. No Snapshot holds them.
func (c *Copy) Strays() (paths []string, err error) {
	invocations, err := c.invocations()
	for _, in := range invocations {
		for _, output := range in.outputs() {
			path := physical(output)
			_, temporary := rebase(path, c.folder, "")
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !temporary {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return paths, err
}

// compiles splits a command that may compile several sources.
func (in invocation) compiles() (compiles []Compile) {
	if slices.ContainsFunc(in.words, func(word string) bool { return word == "-E" || word == "-M" || word == "-MM" }) {
		return nil
	}
	for _, source := range lists.Filter(in.words, isSource) {
		if _, err := os.Stat(in.path(source)); err == nil {
			own := lists.Filter(in.words, func(word string) bool { return !isSource(word) || word == source })
			compiles = append(compiles, Compile{Directory: in.dir, File: in.path(source), Arguments: own})
		}
	}
	return compiles
}

// outputs returns what -o names, or else the objects that the sources give by default.
func (in invocation) outputs() []string {
	if i := slices.Index(in.words, "-o"); i >= 0 && i+1 < len(in.words) {
		return []string{in.path(in.words[i+1])}
	}
	return lists.Map(lists.Filter(in.words, isSource), func(source string) string {
		return in.path(strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)) + ".o")
	})
}

func (in invocation) path(word string) string {
	if filepath.IsAbs(word) {
		return word
	}
	return filepath.Join(in.dir, word)
}

func isSource(word string) bool { return flags.IsSource(word) && !strings.HasPrefix(word, "-") }
