package compdb

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// reach follows #include lines from source, whatever conditions they stand under, and returns
// the name by which it meets goal, or "". seen holds the files that are known not to lead there.
func (f *Finder) reach(goal os.FileInfo, source string, args flags.Args, seen map[string]bool) string {
	folders := args.Values("-iquote", "-I", "-isystem")
	pending := append(args.Values("-include"), source)
	include := func(from string, names []string) {
		for _, name := range names {
			for _, folder := range append([]string{filepath.Dir(from)}, folders...) {
				if header := paths.Absolute(folder, name); seen[header] || paths.Exists(header) {
					pending = append(pending, header)
					break
				}
			}
		}
	}
	var walked, computing []string // The latter have an #include MACRO.
	for len(pending) > 0 {
		path := pending[0]
		if pending = pending[1:]; !seen[path] {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, goal) {
				return path
			}
			names := f.scan(scanKey{path, includedNames}, "", readIncludes)
			if slices.Contains(names, computedName) {
				computing = append(computing, path)
			}
			seen[path], walked = true, append(walked, path)
			include(path, lists.Filter(names, func(name string) bool { return name != computedName }))
		}
		// Once the plain lines are used up, any file that a macro names may be the one that is meant.
		if len(pending) == 0 && computing != nil {
			names := f.filesInMacros(walked, args)
			for _, from := range computing {
				include(from, names)
			}
			pending = slices.DeleteFunc(pending, func(path string) bool { return seen[path] })
		}
	}
	if computing != nil && goal != nil { // Under another source's macros, the same files may lead elsewhere.
		for _, path := range walked {
			delete(seen, path)
		}
	}
	return ""
}

// computedName stands for the file of an #include MACRO.
const computedName = ""

var (
	includeLine = regexp.MustCompile(`^#\s*include\b\s*(?:["<]([^">]+)[">]|\w)`)
	macroLine   = regexp.MustCompile(`^#\s*(?:define|include)\s+\w+(.*)`)
	fileName    = regexp.MustCompile(`[\w./+-]*\.[A-Za-z][\w+]*`)
)

// readDirectives returns the first group of each directive that fits a pattern.
func readDirectives(text []byte, pattern *regexp.Regexp) (found []string) {
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("#")) {
			if match := pattern.FindSubmatch(line); match != nil {
				found = append(found, string(match[1]))
			}
		}
	}
	return found
}

func readIncludes(text []byte) []string { return readDirectives(text, includeLine) }

// filesInMacros returns what looks like a file's name in the macros of some files and of a command, or in a macro's arguments.
func (f *Finder) filesInMacros(files []string, args flags.Args) []string {
	namesIn := func(texts []string) []string { return fileName.FindAllString(strings.Join(texts, " "), -1) }
	names := namesIn(args.Values("-D"))
	for _, path := range files {
		names = append(names, f.scan(scanKey{path, namesInMacros}, "", func(text []byte) []string { return namesIn(readDirectives(text, macroLine)) })...)
	}
	return lists.Distinct(names)
}

// A scanKey says which names are read from which file.
type scanKey struct {
	path string
	kind scanKind
}

type scanKind int

const (
	includedNames scanKind = iota
	namesInMacros
	loopingFunctions
	declaredTypes
	guardingMacros
	heldKeys
	heldClues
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
