package compdb

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// findIncluder returns the first of sources that includes the file, and the name that it
// finds it by. Both are "" if none does. argsOf gives each source's include folders.
func (s search) findIncluder(ctx context.Context, sources []string, argsOf func(string) flags.Args) (includer, name string) {
	goal, _ := os.Stat(s.file) // Nothing reaches a file that is not saved yet.
	seen := map[string]bool{}
	for _, source := range s.callersFirst(sources) {
		if name := s.reach(goal, source, argsOf(source), seen); name != "" {
			return source, name
		}
		if ctx.Err() != nil {
			break
		}
	}
	return "", ""
}

// reach follows #include lines from source, whatever conditions they stand under, and returns
// the name by which it meets goal, or "". seen holds the files that are known not to lead there.
func (f *Finder) reach(goal os.FileInfo, source string, args flags.Args, seen map[string]bool) string {
	folders := args.Values("-iquote", "-I", "-isystem")
	pending := append(args.Values("-include"), source)
	for len(pending) > 0 {
		path := pending[0]
		pending = pending[1:]
		if seen[path] {
			continue
		}
		seen[path] = true
		if info, err := os.Stat(path); err == nil && os.SameFile(info, goal) {
			return path
		}
		for _, name := range f.scan(scanKey{path, includedNames}, "", readIncludes) {
			for _, folder := range append([]string{filepath.Dir(path)}, folders...) {
				if header := paths.Absolute(folder, name); seen[header] || paths.Exists(header) {
					pending = append(pending, header)
					break
				}
			}
		}
	}
	return ""
}

var includeLine = regexp.MustCompile(`^#\s*include\s*["<]([^">]+)[">]`)

func readIncludes(text []byte) (names []string) {
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("#")) {
			if match := includeLine.FindSubmatch(line); match != nil {
				names = append(names, string(match[1]))
			}
		}
	}
	return names
}

// callersFirst moves to the front the sources that name most of a header's functions with loops.
// An inline function is compiled only where it is used, and many files include a header for something else.
func (s search) callersFirst(sources []string) []string {
	if flags.IsSource(s.file) || s.functionsWithLoops == nil {
		return sources
	}
	functions := s.scan(scanKey{s.file, loopingFunctions}, "", func(text []byte) []string { return s.functionsWithLoops(s.file, text) })
	if functions == nil {
		return sources
	}
	calledIn := func(text []byte) []string {
		return slices.DeleteFunc(slices.Clone(functions), func(name string) bool { return !isCalledIn(text, name) })
	}
	sought, calls := strings.Join(functions, " "), map[string]int{}
	for _, source := range sources {
		calls[source] = len(s.scan(scanKey{source, calledFunctions}, sought, calledIn))
	}
	slices.SortStableFunc(sources, func(a, b string) int { return calls[b] - calls[a] })
	return sources
}

func isCalledIn(text []byte, name string) bool {
	return slices.ContainsFunc([]string{"(", " (", "<"}, func(next string) bool { return bytes.Contains(text, []byte(name+next)) })
}

// A scanKey says which names are read from which file.
type scanKey struct {
	path string
	kind scanKind
}

type scanKind int

const (
	includedNames scanKind = iota
	loopingFunctions
	calledFunctions
)

// scanned is what a scan found in one version of a file.
type scanned struct {
	stamp, sought string
	names         []string
}

// sourceLimit is the size of the largest source that is analyzed.
const sourceLimit = 64 << 20

// scan reads names from a file, and again only when the file changes, or what is sought in it.
func (f *Finder) scan(key scanKey, sought string, read func(text []byte) []string) []string {
	stamp := paths.Stamp(key.path)
	if stored, ok := f.scans.Load(key); ok {
		if known := stored.(scanned); known.stamp == stamp && known.sought == sought {
			return known.names
		}
	}
	text, _ := paths.ReadText(key.path, sourceLimit) // What cannot be read holds no names.
	names := read(text)
	f.scans.Store(key, scanned{stamp, sought, names})
	return names
}
