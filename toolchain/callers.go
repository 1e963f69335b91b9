package toolchain

import (
	"bytes"
	"slices"
	"strings"
)

// callersFirst moves to the front the sources that name most of a header's functions with loops.
// An inline function is compiled only where it is used, and many files include a header for something else.
func (r *Resolver) callersFirst(header string, sources []string) []string {
	if isSource(header) || r.FunctionsWithLoops == nil {
		return sources
	}
	functions := r.scan(header, "functions", func(text []byte) []string { return r.FunctionsWithLoops(header, text) })
	if functions == nil {
		return sources
	}
	question, named := strings.Join(functions, " "), map[string]int{}
	for _, source := range sources {
		named[source] = len(r.scan(source, "names "+question, func(text []byte) []string {
			return slices.DeleteFunc(slices.Clone(functions), func(name string) bool { return !isCalledIn(text, name) })
		}))
	}
	slices.SortStableFunc(sources, func(a, b string) int { return named[b] - named[a] })
	return sources
}

func isCalledIn(text []byte, name string) bool {
	return slices.ContainsFunc([]string{"(", " (", "<"}, func(next string) bool { return bytes.Contains(text, []byte(name+next)) })
}

// A finding is what a scan found in one version of a file.
type finding struct {
	stamp, question string
	names           []string
}

// scan reads names from a file once for each version of it. It keeps the last question of each kind, its first word.
func (r *Resolver) scan(path, question string, read func(text []byte) []string) []string {
	kind, _, _ := strings.Cut(question, " ")
	key, fresh := [2]string{path, kind}, finding{stamp: stamp(path), question: question}
	if known, ok := r.scans.Load(key); ok && known.(finding).stamp == fresh.stamp && known.(finding).question == question {
		return known.(finding).names
	}
	text, _ := readText(path, 64<<20) // What cannot be read holds no names.
	fresh.names = read(text)
	r.scans.Store(key, fresh)
	return fresh.names
}
