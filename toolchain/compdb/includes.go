package compdb

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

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

// A scanKey says which names are read from which file.
type scanKey struct {
	path string
	kind scanKind
}

type scanKind int

const (
	includedNames scanKind = iota
	loopingFunctions
	guardingMacros
	heldKeys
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
