package names

import (
	"regexp"
	"slices"
	"strings"
)

// This file shortens the names of C++ templates, which the compiler gives in full.

// WithoutArguments returns "sum" for "sum<float, 4>". It leaves the brackets of an operator alone.
func WithoutArguments(name string) string {
	if !strings.HasSuffix(name, ">") {
		return name
	}
	depth := 0
	for i := len(name) - 1; i > 0; i-- {
		switch name[i] {
		case '>':
			depth++
		case '<':
			if depth--; depth == 0 && name[:i] != "operator" {
				return strings.TrimSpace(name[:i])
			}
		}
	}
	return name
}

var (
	lambdaFolder    = regexp.MustCompile(`\((lambda|unnamed \w+) at (?:[^<>]*?[/\\])?([^/\\<>]+?:\d+:\d+)\)`)
	inlineNamespace = regexp.MustCompile(`\b(__cxx11|__1|__ndk1|_V2)::|\[abi:\w+\]`)
	// innermostList matches a template whose arguments hold no brackets, or only those that are done with.
	innermostList = regexp.MustCompile(`([\w:]+)<([^<>]*)>`)
	internalName  = regexp.MustCompile(`\b(std|__gnu_cxx)::([\w:]*::)?_[A-Z_][\w:]*`)
)

// defaultArguments are those of the standard containers that hardly anyone writes.
var defaultArguments = []string{"std::allocator", "std::char_traits", "std::less", "std::equal_to", "std::hash", "std::default_delete"}

// While Instance works from the inside out, these stand for the punctuation of the lists that it has finished.
const (
	opened = "\x01"
	parted = "\x02"
	closed = "\x03"
)

// finishedList matches from the first of those lists to the end of the last.
var finishedList = regexp.MustCompile(opened + ".*" + closed)

// unnamed stands for a class or function that the standard library keeps to itself.
const unnamed = "std::…"

var punctuation = strings.NewReplacer(opened, "<", parted, ", ", closed, ">")

// Instance returns the name of a template's instance about as its user would write it, with no path and no internal name:
//
//	f<__gnu_cxx::__normal_iterator<int *, std::vector<int, std::allocator<int> > >, (lambda at /src/b.cpp:16:75)>
//	f<std::vector<int>::iterator, lambda at b.cpp:16:75>
func Instance(name string) string {
	name = inlineNamespace.ReplaceAllString(lambdaFolder.ReplaceAllString(name, "$1 at $2"), "")
	for innermostList.MatchString(name) {
		name = innermostList.ReplaceAllStringFunc(name, func(instance string) string {
			template, list, _ := strings.Cut(strings.TrimSuffix(instance, ">"), "<")
			return shortened(template, strings.Split(strings.TrimSpace(list), ", "))
		})
	}
	if outside := finishedList.ReplaceAllString(name, ""); internalName.MatchString(outside) {
		return unnamed
	}
	return internalName.ReplaceAllString(punctuation.Replace(name), unnamed)
}

func shortened(template string, arguments []string) string {
	isDefault := func(argument string) bool {
		name, _, _ := strings.Cut(argument, opened)
		return slices.Contains(defaultArguments, name)
	}
	for strings.HasPrefix(template, "std::") && len(arguments) > 1 && isDefault(arguments[len(arguments)-1]) {
		arguments = arguments[:len(arguments)-1]
	}
	switch {
	case template == "std::basic_string" && slices.Equal(arguments, []string{"char"}):
		return "std::string"
	case template == "__gnu_cxx::__normal_iterator" && strings.Contains(arguments[0], "const"):
		return arguments[len(arguments)-1] + "::const_iterator"
	case template == "__gnu_cxx::__normal_iterator":
		return arguments[len(arguments)-1] + "::iterator"
	}
	return template + opened + strings.Join(arguments, parted) + closed
}
