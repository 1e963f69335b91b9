package toolchain

import (
	"regexp"
	"slices"
	"strings"
)

// firstCommand takes the compile out of `cd dir && cc ... && more`, with the folder that it runs in.
func firstCommand(dir string, words []string) (string, []string) {
	for len(words) > 2 && words[0] == "cd" && words[2] == "&&" {
		// Some tools have already put the folder in the entry.
		if entered := absolute(dir, words[1]); exists(entered) {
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

// skipWrappers finds the compiler behind `env A=1 ccache`, libtool, `cmake -E env` or a project's own launcher.
func skipWrappers(words []string) (compiler string, rest []string) {
	for i, word := range words {
		if isCompilerFlag(word) {
			break
		}
		if !isAssignment(word) && !strings.HasPrefix(word, "-") && driverName.MatchString(programName(word)) {
			return word, words[i+1:]
		}
	}
	// The compiler has a name that we do not know.
	for wrapper := ""; len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case wrappers[programName(word)]:
			wrapper = programName(word)
		case wrapper == "env" && word == "-u" && len(words) > 1:
			words = words[1:]
		case isAssignment(word), wrapper == "env" && strings.HasPrefix(word, "-"):
		case strings.HasPrefix(word, "-"): // distcc's default.
			return "cc", words
		default:
			return word, words[1:]
		}
	}
	return "", nil
}
