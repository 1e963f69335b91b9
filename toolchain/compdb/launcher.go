package compdb

import (
	"regexp"
	"slices"
	"strings"

	"loopls/toolchain/internal/paths"
)

// firstCommand takes the compile out of `cd dir && cc ... && more`, with the folder that it runs in.
func firstCommand(dir string, words []string) (string, []string) {
	for len(words) > 2 && words[0] == "cd" && words[2] == "&&" {
		// Some tools have already put the folder in the entry.
		if entered := paths.Absolute(dir, words[1]); paths.Exists(entered) {
			dir = entered
		}
		words = words[3:]
	}
	if end := slices.IndexFunc(words, func(word string) bool { return word == "&&" || word == "||" || word == ";" }); end >= 0 {
		words = words[:end]
	}
	return dir, words
}

var (
	isAssignment   = regexp.MustCompile(`^\w+=`).MatchString
	isCompilerFlag = regexp.MustCompile(`^-[cfgmoxDIOUW]`).MatchString
)

var launchers = []string{"ccache", "sccache", "distcc", "icecc", "icerun", "buildcache", "env"}

// IsLauncher reports whether a program is one that only starts the compiler, such as a build cache.
func IsLauncher(path string) bool { return slices.Contains(launchers, paths.ProgramName(path)) }

// skipLaunchers finds the compiler behind `env A=1 ccache`, libtool, `cmake -E env` or a project's own launcher.
func skipLaunchers(words []string) (compiler string, rest []string) {
	for i, word := range words {
		if isCompilerFlag(word) {
			break
		}
		// These are clang, and not the system's cc.
		if clang := map[string]string{"cc": "clang", "c++": "clang++"}[word]; clang != "" && i > 0 && paths.ProgramName(words[i-1]) == "zig" {
			return clang, words[i+1:]
		}
		isCompiler := isMicrosoft(word) || driverName.MatchString(paths.ProgramName(word))
		if isCompiler && !isAssignment(word) && !strings.HasPrefix(word, "-") {
			return word, words[i+1:]
		}
	}
	// The compiler has a name that we do not know.
	for launcher := ""; len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case IsLauncher(word):
			launcher = paths.ProgramName(word)
		case launcher == "env" && word == "-u" && len(words) > 1:
			words = words[1:]
		case isAssignment(word), launcher == "env" && strings.HasPrefix(word, "-"):
		case strings.HasPrefix(word, "-"): // distcc's default.
			return "cc", words
		default:
			return word, words[1:]
		}
	}
	return "", nil
}
