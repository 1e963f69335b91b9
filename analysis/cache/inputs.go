package cache

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"
)

// Inputs is the state of all files that decided a compile's result.
type Inputs struct {
	Read    map[string]xxh3.Uint128 // The content of each file that was read.
	Absent  []string                // Where a new file would be included in place of one of those.
	Present []string                // What __has_include found.
}

// Observe records the files that a compile read, given the folders that it searched for
// headers. Overlay replaces files on disk. It reports false if one may have changed since
// the compile started, so that its content now is not what the compiler saw.
func Observe(files, searched []string, overlay map[string][]byte, started time.Time) (Inputs, bool) {
	inputs := Inputs{Read: map[string]xxh3.Uint128{}}
	candidates, asked := map[string]bool{}, map[string]bool{}
	for _, path := range files {
		text, err := read(path, overlay)
		if err != nil || overlay[path] == nil && changedSince(path, started) {
			return inputs, false
		}
		inputs.Read[path] = xxh3.Hash128(text)
		for _, m := range matches(text, "include", quotedName) {
			candidates[filepath.Join(filepath.Dir(path), m)] = true
		}
		for _, m := range matches(text, "__has_include", askedName) {
			for _, folder := range append([]string{filepath.Dir(path)}, searched...) {
				asked[filepath.Join(folder, m)] = true
			}
		}
		for i, folder := range searched {
			if name, ok := strings.CutPrefix(path, folder+string(filepath.Separator)); ok {
				for _, earlier := range searched[:i] {
					candidates[filepath.Join(earlier, name)] = true
				}
			}
		}
	}
	maps.Copy(candidates, asked)
	known := gaps{}
	for path := range candidates {
		if missing := known.firstMissing(path); missing != "" {
			inputs.Absent = append(inputs.Absent, missing)
		} else if changedSince(path, started) {
			return inputs, false
		} else if asked[path] {
			inputs.Present = append(inputs.Present, path)
		}
	}
	slices.Sort(inputs.Absent)
	inputs.Absent = slices.Compact(inputs.Absent)
	return inputs, true
}

// Unchanged reports whether a compile would read the same as when Observe was called.
func (in Inputs) Unchanged(overlay map[string][]byte) bool {
	for path, sum := range in.Read {
		if text, err := read(path, overlay); err != nil || xxh3.Hash128(text) != sum {
			return false
		}
	}
	return !slices.ContainsFunc(in.Absent, exists) && !slices.ContainsFunc(in.Present, func(path string) bool { return !exists(path) })
}

func read(path string, overlay map[string][]byte) ([]byte, error) {
	if text, unsaved := overlay[path]; unsaved {
		return text, nil
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, os.ErrInvalid
	}
	return os.ReadFile(path)
}

func changedSince(path string, started time.Time) bool {
	info, err := os.Stat(path)
	return err != nil || info.ModTime().After(started) && info.ModTime().Before(time.Now())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// gaps holds the answers of firstMissing, since hundreds of candidates share a few folders.
type gaps map[string]string

// firstMissing returns the shortest part of path that does not exist, or "". It stands for all paths below it.
func (g gaps) firstMissing(path string) string {
	missing, known := g[path]
	if known || path == filepath.Dir(path) {
		return missing
	}
	if missing = g.firstMissing(filepath.Dir(path)); missing == "" && !exists(path) {
		missing = path
	}
	g[path] = missing
	return missing
}

var (
	quotedName = regexp.MustCompile(`^[ \t]*"([^"\n]+)"`)
	askedName  = regexp.MustCompile(`^(?:_next)?[ \t(]+["<]([^">\n]+)[">]`)
)

// matches returns what a pattern captures right after each occurrence of word.
func matches(text []byte, word string, pattern *regexp.Regexp) []string {
	var names []string
	for _, rest := range bytes.Split(text, []byte(word))[1:] {
		if m := pattern.FindSubmatch(rest); m != nil {
			names = append(names, string(m[1]))
		}
	}
	return names
}
