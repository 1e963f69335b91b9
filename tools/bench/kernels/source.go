package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/report"
	"loopls/tools/bench/corpus"
)

// A source is a file of kernels.
type source struct {
	path    string
	text    []byte
	kernels []kernel
}

// A kernel is the code between two CALL lines, and is named by the second.
type kernel struct {
	name, file          string
	firstLine, lastLine int
	summary             string    // Of its deepest loop.
	fix                 *loop.Fix // Nil if it has none.
}

var callLine = regexp.MustCompile(`^CALL\((\w+),`)

// readSource finds the named kernels of a file, or all if there are no names.
func readSource(path string, names []string) (*source, error) {
	text, err := os.ReadFile(path)
	file, first := &source{path: path, text: text}, 1
	for i, line := range strings.Split(string(text), "\n") {
		match := callLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if len(names) == 0 || slices.Contains(names, match[1]) {
			file.kernels = append(file.kernels, kernel{name: match[1], file: filepath.Base(path), firstLine: first, lastLine: i})
		}
		first = i + 2
	}
	return file, err
}

func compileFlags() []string { return []string{"-O2", "-march=" + *march, "-fPIC"} }

// findFixes gives each kernel the first fix of the deepest loop that has one.
func (s *source) findFixes() error {
	units, err := corpus.Fixes(".", slices.Concat([]string{"--clang", *clang, s.path, "--"}, compileFlags())...)
	if err != nil {
		return err
	}
	loops := units[0].Loops
	slices.SortStableFunc(loops, func(a, b loop.Loop) int { return b.Depth - a.Depth })
	for i := range s.kernels {
		k := &s.kernels[i]
		for _, l := range loops {
			if l.Line < k.firstLine || l.Line > k.lastLine {
				continue
			}
			if k.summary == "" {
				k.summary = l.Summary
			}
			if k.fix == nil && len(l.Fixes) > 0 {
				k.fix = &l.Fixes[0]
			}
		}
		if *verbose && k.fix != nil {
			diff, err := report.Diff(s.path, s.text, k.fix.Edits)
			if err != nil {
				return err
			}
			fmt.Printf("%s: %s\n%s\n", k.name, report.FixText(*k.fix), diff)
		}
	}
	return nil
}

// build makes a library of the file as it is, and one for each set of flags that a fix needs, with the edits of those fixes.
// It returns the first, and the library of each kernel that has a fix.
func (s *source) build(dir string) (before string, after map[string]string, err error) {
	if before, err = s.library(dir, nil, nil); err != nil {
		return "", nil, err
	}
	after = map[string]string{}
	for _, k := range s.kernels {
		if k.fix == nil || after[k.name] != "" {
			continue
		}
		var edits []loop.Edit
		var names []string
		for _, other := range s.kernels {
			if other.fix != nil && slices.Equal(other.fix.Flags, k.fix.Flags) {
				edits, names = append(edits, other.fix.Edits...), append(names, other.name)
			}
		}
		library, err := s.library(dir, edits, k.fix.Flags)
		if err != nil {
			return "", nil, err
		}
		for _, name := range names {
			after[name] = library
		}
	}
	return before, after, nil
}

// library builds the edited file in a new folder under dir.
func (s *source) library(dir string, edits []loop.Edit, flags []string) (string, error) {
	text, err := report.Edited(s.text, edits)
	if err != nil {
		return "", err
	}
	if dir, err = os.MkdirTemp(dir, ""); err != nil {
		return "", err
	}
	path, library := filepath.Join(dir, filepath.Base(s.path)), filepath.Join(dir, "kernels.so")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return "", err
	}
	// Equal alignment keeps the luck of placement out of the race.
	rest := []string{"-falign-functions=64", "-DTIMED", "-I" + folder, "-shared", "-Wl,-Bsymbolic", path, "-o", library, "-lm"}
	_, err = corpus.Time(exec.Command(*clang, slices.Concat(compileFlags(), flags, rest)...))
	return library, err
}
