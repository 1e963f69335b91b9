package compdb

import (
	"bytes"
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
type includer struct{ source, name string }

// findIncluders returns the sources through which the file's loops are compiled. argsOf gives each source's flags.
//
// A header's loop has code only where its function is called, or where a macro such as X_IMPLEMENTATION is defined.
// Those names are the header's keys. The source with most of them comes first, and others follow while they bring new ones.
func (s search) findIncluders(ctx context.Context, sources []string, argsOf func(string) flags.Args) (found []includer) {
	goal, _ := os.Stat(s.file) // Nothing reaches a file that is not saved yet.
	held := s.keysHeld(goal, sources, argsOf)
	sources = slices.Clone(sources)
	for len(found) < mostIncluders {
		slices.SortStableFunc(sources, func(a, b string) int { return len(held[b]) - len(held[a]) })
		var next includer
		for seen := map[string]bool{}; next.name == ""; sources = sources[1:] {
			if len(sources) == 0 || found != nil && len(held[sources[0]]) == 0 || ctx.Err() != nil {
				return found
			}
			next = includer{sources[0], s.reach(goal, sources[0], argsOf(sources[0]), seen)}
		}
		found = append(found, next)
		for _, source := range sources {
			held[source] = slices.DeleteFunc(held[source], func(key string) bool { return slices.Contains(held[next.source], key) })
		}
	}
	return found
}

// keysHeld returns, by source, the header's functions that it calls and the header's macros that it defines.
func (s search) keysHeld(header os.FileInfo, sources []string, argsOf func(string) flags.Args) map[string][]string {
	held := map[string][]string{}
	if flags.IsSource(s.file) || s.options.FunctionsWithLoops == nil {
		return held
	}
	functions := s.scan(scanKey{s.file, loopingFunctions}, "", func(text []byte) []string { return s.options.FunctionsWithLoops(s.file, text) })
	macros := s.scan(scanKey{s.file, guardingMacros}, "", macrosAroundLoops)
	if len(functions)+len(macros) == 0 || len(sources) == 1 {
		return held
	}
	sought, known := strings.Join(slices.Concat(functions, macros), " "), map[string][]string{}
	keysIn := func(path string) []string {
		if _, ok := known[path]; !ok {
			known[path] = nil
			if info, err := os.Stat(path); err == nil && !os.SameFile(info, header) {
				known[path] = s.scan(scanKey{path, heldKeys}, sought, func(text []byte) []string { return readKeys(text, functions, macros) })
			}
		}
		return known[path]
	}
	for i, source := range sources {
		args, read := argsOf(source), map[string]bool{}
		if i < followedSources {
			s.reach(nil, source, args, read)
		}
		read[source] = true
		var keys []string
		for path := range read {
			keys = append(keys, keysIn(path)...)
		}
		for _, definition := range args.Values("-D") {
			if name, _, _ := strings.Cut(definition, "="); slices.Contains(macros, name) {
				keys = append(keys, name)
			}
		}
		held[source] = lists.Distinct(keys)
	}
	return held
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
