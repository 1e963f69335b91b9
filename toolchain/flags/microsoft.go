package flags

import (
	"slices"
	"strings"

	"loopls/toolchain/internal/paths"
)

// IsMicrosoft reports whether a command is written for cl or clang-cl.
func IsMicrosoft(driver string, words []string) bool {
	name := strings.ToLower(paths.ProgramName(driver))
	return name == "cl" || strings.HasPrefix(name, "clang-cl") || slices.Contains(words, "--driver-mode=cl")
}

// microsoftFlags gives clang's words for cl's, which have lost their "/" or "-".
var microsoftFlags = merge(
	map[string]string{
		"O2": "-O2", "Ox": "-O2", "O1": "-Os", "Od": "-O0", "Ob0": "-fno-inline", "GL": "-flto", "TP": "-xc++", "TC": "-xc",
		"arch:AVX": "-march=sandybridge", "arch:AVX2": "-march=haswell", "arch:AVX512": "-march=skylake-avx512",
		"fp:fast": "-ffast-math", "fp:strict": "-ffp-model=strict", "openmp": "-fopenmp", "std:c++latest": "-std=c++2b",
		"Zi": "-g", "Z7": "-g", "J": "-funsigned-char", "GR-": "-fno-rtti",
	},
	each("", `c nologo Ob2 Oi FS GR EHsc MD MDd MT MTd fp:precise showIncludes utf-8 -driver-mode=cl`),
)

// microsoftPrefixes does the same for flags with a value. "-o" makes one an output, which is ignored.
var microsoftPrefixes = [][2]string{
	{"std:", "-std="}, {"external:I", "-isystem"}, {"imsvc", "-isystem"}, {"FI", "-include"}, {"clang:", ""},
	{"D", "-D"}, {"U", "-U"}, {"I", "-I"}, {"Fo", "-o"}, {"Fd", "-o"}, {"W", "-o"}, {"wd", "-o"},
}

// FromMicrosoft translates the flags of cl and clang-cl. The rest face the allow-list as they are.
func FromMicrosoft(words []string) []string {
	translated := []string{"-fno-strict-aliasing"} // Their default.
	for _, word := range words {
		isOption := len(word) > 1 && (word[0] == '-' || word[0] == '/')
		if isOption && LanguageOf(word) == "" { // The path of a source file may start with "/" too.
			word = microsoftFlag(word[1:])
		}
		if word != "" {
			translated = append(translated, word)
		}
	}
	return translated
}

func microsoftFlag(name string) string {
	if word, ok := microsoftFlags[name]; ok {
		return word
	}
	for _, prefix := range microsoftPrefixes {
		if value, ok := strings.CutPrefix(name, prefix[0]); ok {
			return prefix[1] + value
		}
	}
	return "-" + name
}
