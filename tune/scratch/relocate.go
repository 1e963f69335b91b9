package scratch

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/toolchain/flags"
)

// largestBuildFile is above the build.ninja of a very large project.
const largestBuildFile = 64 << 20

// A relocator rewrites the absolute paths in a build's text: the checkout's to the copy's, and each compiler's to its wrapper's.
type relocator struct {
	spellings  []string // Of the checkout, the longest first.
	root       string
	wrapperFor func(compiler string) string
}

func newRelocator(checkout, dir, root string, wrapperFor func(string) string) relocator {
	paths := []string{checkout}
	// The shell may know the folder by a path with links in it.
	if up, err := filepath.Rel(dir, checkout); err == nil {
		if logical := filepath.Join(os.Getenv("PWD"), up); filepath.IsAbs(logical) && physical(logical) == checkout {
			paths = append(paths, logical)
		}
	}
	var spellings []string
	for _, path := range paths {
		// Make and the shell escape a space in one way, and Ninja in another.
		spellings = append(spellings, path, strings.ReplaceAll(path, " ", `\ `), strings.ReplaceAll(path, " ", "$ "))
		if fromHome, ok := rebase(path, os.Getenv("HOME"), "/"); ok && fromHome != "/" {
			spellings = append(spellings, "~"+fromHome, "$HOME"+fromHome, "${HOME}"+fromHome, "$(HOME)"+fromHome)
		}
	}
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	return relocator{lists.Distinct(spellings), root, wrapperFor}
}

// absoluteInclude matches the lines by which CMake's unity sources and precompiled headers take in the checkout's files.
var absoluteInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]/.*`)

// file leaves binary files as they are, and the code of C and C++ too, which the patch must fit.
func (r relocator) file(path string, text []byte) []byte {
	switch {
	case bytes.IndexByte(text, 0) >= 0 || bytes.IndexByte(text, '/') < 0:
		return text
	case flags.LanguageOf(path) != "" || filepath.Ext(path) == ".h":
		return absoluteInclude.ReplaceAllFunc(text, func(line []byte) []byte { return []byte(r.folders(string(line))) })
	}
	return []byte(r.text(string(text)))
}

func (r relocator) text(text string) string { return r.compilers(r.folders(text)) }

func (r relocator) folders(text string) string {
	for _, spelling := range r.spellings {
		var b strings.Builder
		done := 0
		for from := 0; ; {
			i := strings.Index(text[from:], spelling)
			if i < 0 {
				break
			}
			start := from + i
			from = start + len(spelling)
			if isWholePath(text, start, from) {
				b.WriteString(text[done:start] + r.root)
				done = from
			}
		}
		if done > 0 {
			text = b.String() + text[done:]
		}
	}
	return text
}

var (
	// startsPath matches the text before an absolute path: not the end of another path, unless that is an option such as -I.
	startsPath = regexp.MustCompile(`(^|[^\w.+/)}~-]|(^|[^\w./-])-[A-Za-z]+|file://)$`).MatchString
	// continuesName matches the text after a path that is only the start of a longer name.
	continuesName = regexp.MustCompile(`^[\w.+~-]`).MatchString
	absolutePath  = regexp.MustCompile(`/[\w.+/-]+`)
)

func isWholePath(text string, start, end int) bool {
	const longestOption = 16 // As -idirafter, with room to spare.
	return startsPath(text[max(start-longestOption, 0):start]) && !continuesName(text[end:])
}

func (r relocator) compilers(text string) string {
	var b strings.Builder
	done := 0
	for _, match := range absolutePath.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		if path := text[start:end]; isCompiler(path) && isWholePath(text, start, end) {
			b.WriteString(text[done:start] + r.wrapperFor(path))
			done = end
		}
	}
	return b.String() + text[done:]
}
