package compdb

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/toolchain/flags"
)

const (
	// mostIncluders bounds the work for one header, since each includer is a whole compile.
	mostIncluders = 8
	// followedSources is how many of the nearest sources are searched for keys in their headers too. That takes a walk of each.
	followedSources = 32
)

// An includer is a source that includes the file, with the name that it finds it by.
type includer struct {
	source, name string
	spare        bool // See Command.Spare.
}

// findIncluders returns the sources through which the file's loops are compiled. argsOf gives each source's flags.
//
// A header's loop has code only where its function is called, or where a macro such as X_IMPLEMENTATION is defined.
// Those names are the header's keys. The source with most of them comes first, and others follow while they bring new ones.
// No text says who calls an operator or a constructor, so the sources with most clues to that follow as spares.
func (s search) findIncluders(ctx context.Context, sources []string, argsOf func(string) flags.Args) (found []includer) {
	goal, _ := os.Stat(s.file) // Nothing reaches a file that is not saved yet.
	keys, clues := s.keysHeld(goal, sources, argsOf)
	sources = slices.Clone(sources)
	for len(found) < mostIncluders {
		slices.SortStableFunc(sources, func(a, b string) int { return cmp.Or(len(keys[b])-len(keys[a]), len(clues[b])-len(clues[a])) })
		var next includer
		for seen := map[string]bool{}; next.name == ""; sources = sources[1:] {
			if len(sources) == 0 || found != nil && len(keys[sources[0]])+len(clues[sources[0]]) == 0 || ctx.Err() != nil {
				return found
			}
			source := sources[0]
			next = includer{source, s.reach(goal, source, argsOf(source), seen), found != nil && len(keys[source]) == 0}
		}
		found = append(found, next)
		for _, source := range sources {
			keys[source] = slices.DeleteFunc(keys[source], func(key string) bool { return slices.Contains(keys[next.source], key) })
		}
	}
	return found
}

// keysHeld returns, by source, the header's functions that it calls and macros that it defines, and its clues to unnamed calls.
func (s search) keysHeld(header os.FileInfo, sources []string, argsOf func(string) flags.Args) (keys, clues map[string][]string) {
	keys, clues = map[string][]string{}, map[string][]string{}
	if flags.IsSource(s.file) || s.options.FunctionsWithLoops == nil {
		return keys, clues
	}
	functions := s.scan(scanKey{s.file, loopingFunctions}, "", func(text []byte) []string { return s.options.FunctionsWithLoops(s.file, text) })
	macros := s.scan(scanKey{s.file, guardingMacros}, "", macrosAroundLoops)
	if len(functions)+len(macros) == 0 || len(sources) == 1 {
		return keys, clues
	}
	unnamed := unnamedCallsOf(functions, s.scan(scanKey{s.file, declaredTypes}, "", readTypes))
	keysIn := s.scanner(header, heldKeys, slices.Concat(functions, macros), func(text []byte) []string { return readKeys(text, functions, macros) })
	cluesIn := s.scanner(header, heldClues, slices.Concat(functions, unnamed.types), unnamed.readClues)
	for i, source := range sources {
		args, read := argsOf(source), map[string]bool{}
		if i < followedSources {
			s.reach(nil, source, args, read)
		}
		read[source] = true
		for path := range read {
			keys[source] = append(keys[source], keysIn(path)...)
			if unnamed.types != nil {
				clues[source] = append(clues[source], cluesIn(path)...)
			}
		}
		for _, definition := range args.Values("-D") {
			if name, _, _ := strings.Cut(definition, "="); slices.Contains(macros, name) {
				keys[source] = append(keys[source], name)
			}
		}
		keys[source], clues[source] = lists.Distinct(keys[source]), lists.Distinct(clues[source])
	}
	return keys, clues
}

// scanner returns a function that scans each file once, and finds nothing in the header itself.
func (s search) scanner(header os.FileInfo, kind scanKind, names []string, read func(text []byte) []string) func(path string) []string {
	sought, known := strings.Join(names, " "), map[string][]string{}
	return func(path string) []string {
		if _, ok := known[path]; !ok {
			known[path] = nil
			if info, err := os.Stat(path); err == nil && !os.SameFile(info, header) {
				known[path] = s.scan(scanKey{path, kind}, sought, read)
			}
		}
		return known[path]
	}
}

var (
	commentOrString = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*"`)
	directive       = regexp.MustCompile(`^\s*#\s*(\w+)(.*)`)
	identifier      = regexp.MustCompile(`[A-Za-z_]\w*`)
	loopKeyword     = regexp.MustCompile(`\b(for|while)\b`)
)

func readKeys(text []byte, functions, macros []string) []string {
	isNamed := func(name string) bool { return bytes.Contains(text, []byte(name)) }
	functions, macros = lists.Filter(functions, isNamed), lists.Filter(macros, isNamed)
	if len(functions)+len(macros) == 0 { // As for most files, which then need no closer look.
		return nil
	}
	code := commentOrString.ReplaceAll(text, nil)
	calls := func(name string) bool {
		return regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\s*[(<),;]`).Match(code)
	}
	defines := func(name string) bool { return regexp.MustCompile(`#\s*define\s+` + name + `\b`).Match(code) }
	return append(lists.Filter(functions, calls), lists.Filter(macros, defines)...)
}

// macrosAroundLoops returns the macros that are tested by a conditional with a loop in it.
func macrosAroundLoops(text []byte) (macros []string) {
	var open [][]string // The names that each enclosing conditional tests.
	for line := range strings.Lines(string(commentOrString.ReplaceAll(text, nil))) {
		switch parts := directive.FindStringSubmatch(line); {
		case parts == nil:
			if loopKeyword.MatchString(line) {
				macros = append(macros, slices.Concat(open...)...)
			}
		case strings.HasPrefix(parts[1], "if"):
			open = append(open, identifier.FindAllString(parts[2], -1))
		case len(open) == 0:
		case strings.HasPrefix(parts[1], "elif"):
			open[len(open)-1] = append(open[len(open)-1], identifier.FindAllString(parts[2], -1)...)
		case parts[1] == "endif":
			open = open[:len(open)-1]
		}
	}
	return slices.DeleteFunc(lists.Distinct(macros), func(name string) bool { return name == "defined" })
}
