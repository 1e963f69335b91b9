package flags

import (
	"regexp"
	"slices"
	"strings"
)

// microsoftFlags gives clang's words for cl's, which have lost their "/" or "-".
var microsoftFlags = merge(
	map[string]string{
		"GL": "-flto", "TP": "-xc++", "TC": "-xc", "J": "-funsigned-char", "Zi": "-g -gcodeview", "Z7": "-g -gcodeview", "ZI": "-g -gcodeview",
		"fp:fast": "-ffast-math", "fp:strict": "-ffp-model=strict", "fp:precise": "-ffp-model=precise", "fp:contract": "-ffp-contract=on",
		"fp:except": "-ftrapping-math", "fp:except-": "-fno-trapping-math", "Qvec": "-fvectorize", "Qvec-": "-fno-vectorize",
		"openmp": "-fopenmp", "openmp:experimental": "-fopenmp", "openmp-": "-fno-openmp",
		"Gy": "-ffunction-sections", "Gy-": "-fno-function-sections", "Gw": "-fdata-sections", "Gw-": "-fno-data-sections",
		"GF-": "-fwritable-strings", "volatile:iso": "-fno-ms-volatile", "volatile:ms": "-fms-volatile", "X": "-nostdlibinc", "Zp": "-fpack-struct=1",
		"permissive-": "-fno-delayed-template-parsing -foperator-names", "Zc:twoPhase": "-fno-delayed-template-parsing",
	},
	each("", `c nologo FS FC GF showIncludes showIncludes:user utf-8 bigobj Zc:inline Zc:wchar_t Zc:forScope Zc:__cplusplus Zc:rvalueCast
		Gd Gm- RTC1 sdl sdl- Brepro JMC -driver-mode=cl`),
)

// microsoftChoices are the groups of which only the last one counts. The entry for "" is the default.
var microsoftChoices = []map[string]string{
	{"": "-fstack-protector-strong", "GS": "-fstack-protector-strong", "GS-": ""},
	{"GR": "", "GR-": "-Xclang -fno-rtti-data"},
	{"": "-D_MT", "MT": "-D_MT", "MTd": "-D_DEBUG -D_MT", "MD": "-D_MT -D_DLL", "MDd": "-D_DEBUG -D_MT -D_DLL"},
	{
		"": "-fno-exceptions", "EHs-c-": "-fno-exceptions", "EHs": "-fexceptions",
		"EHsc": "-fexceptions -Xclang -fexternc-nounwind", "GX": "-fexceptions -Xclang -fexternc-nounwind",
	},
	{
		"arch:AVX": "-march=sandybridge -mtune=generic", "arch:AVX2": "-march=haswell -mtune=generic",
		"arch:AVX512F": "-march=knl -mtune=generic", "arch:AVX512": "-march=skylake-avx512 -mtune=generic",
	},
}

// microsoftValued take a value, which is joined or the next word. With no name here, it is an output and is ignored.
// The folders of imsvc come after clang's own headers, which must win over Microsoft's of the same name.
var microsoftValued = [][2]string{
	{"external:I", "-isystem"}, {"imsvc", "-idirafter"}, {"FI", "-include"}, {"D", "-D"}, {"U", "-U"}, {"I", "-I"}, {"Fo:", ""},
}

var (
	// isMicrosoftInert matches the options for warnings, outputs and precompiled headers, whose source /FI names.
	isMicrosoftInert = regexp.MustCompile(`^(F[oadpe]|Y[cu]|W[0-4X]-?$|Wall$|w$|w[de1-4]\d|external:W|MP\d*$|diagnostics:|errorReport:)`).MatchString
	isMicrosoftLevel = regexp.MustCompile(`^O([12xdstg]|b\d|[iy]-?)+$`).MatchString
	setsLevel        = regexp.MustCompile(`[^b][12xdst]`).MatchString
	microsoftLevel   = regexp.MustCompile(`b\d|[iy]-?|[12xdstg]`)
	// clangPairs are the options of clang's own that clang-cl takes with their next word.
	clangPairs = set(`-Xclang -mllvm -target`)
)

// A Microsoft is the command of cl or clang-cl, read as clang-cl does.
type Microsoft struct {
	Major int // Of the clang that is to answer, or 0 for the newest.
	// Ignores, if set, says which of clang's own options clang-cl does not take.
	Ignores func(word string) bool
}

// Translate returns the words that make clang's usual driver do the same, and those that have no such equal.
// The target is not among them.
func (m Microsoft) Translate(words []string) (translated, dropped []string) {
	var levels, last []string
	levelAt := 0 // An -O level overrides an earlier /Qvec-, so it keeps its place.
	chosen := make([]string, len(microsoftChoices))
	for i := 0; i < len(words) && words[i] != "--" && words[i] != "/link" && words[i] != "-link"; i++ {
		word := words[i]
		if len(word) < 2 || word[0] != '-' && word[0] != '/' {
			translated = append(translated, word)
			continue
		}
		name := word[1:]
		group := slices.IndexFunc(microsoftChoices, func(choices map[string]string) bool { _, ok := choices[name]; return ok })
		valued := slices.IndexFunc(microsoftValued, func(option [2]string) bool { return strings.HasPrefix(name, option[0]) })
		equal, isKnown := m.equalOf(name)
		switch {
		case clangPairs[word] && i+1 < len(words):
			i++
			translated = append(translated, word, words[i])
		case strings.HasPrefix(name, "clang:"): // The driver reads these after all others.
			last = append(last, strings.TrimPrefix(name, "clang:"))
		case group >= 0:
			chosen[group] = name
		case isMicrosoftLevel(name):
			levels = append(levels, microsoftLevel.FindAllString(name[1:], -1)...)
			if setsLevel(name) {
				levelAt = len(translated)
			}
		case valued >= 0:
			option := microsoftValued[valued]
			value := name[len(option[0]):]
			if value == "" && i+1 < len(words) {
				i++
				value = words[i]
			}
			if option[1] == "-D" && !strings.Contains(value, "=") {
				value = strings.Replace(value, "#", "=", 1)
			}
			if option[1] != "" {
				translated = append(translated, option[1], value)
			}
		case isKnown:
			translated = append(translated, strings.Fields(equal)...)
		case word[0] == '-' && (m.Ignores == nil || !m.Ignores(word)):
			translated = append(translated, word)
		case word[0] == '-' || LanguageOf(word) == "": // The path of a source may start with "/" too.
			dropped = append(dropped, word)
		}
	}
	defaults := []string{"-fno-strict-aliasing"}
	for i, choices := range microsoftChoices {
		defaults = append(defaults, strings.Fields(choices[chosen[i]])...)
	}
	return slices.Concat(defaults, translated[:levelAt], m.levelFlags(levels), translated[levelAt:], last), dropped
}

func (m Microsoft) equalOf(name string) (words string, ok bool) {
	if words, ok = microsoftFlags[name]; ok {
		return words, true
	}
	if standard, ok := strings.CutPrefix(name, "std:"); ok {
		latest := "c++26"
		if m.before(firstWithCXX26) {
			latest = "c++2b"
		}
		return "-std=" + strings.NewReplacer("c++latest", latest, "clatest", "c2x", "preview", "").Replace(standard), true
	}
	if size, ok := strings.CutPrefix(name, "Zp"); ok {
		return "-fpack-struct=" + size, true
	}
	if cpu, ok := strings.CutPrefix(name, "tune:"); ok {
		return "-mtune=" + cpu, true
	}
	return "", isMicrosoftInert(name)
}

// The versions of clang that changed what an option of cl's stands for.
const (
	firstWithCXX26 = 17
	firstWithO3    = 19
)

func (m Microsoft) before(major int) bool { return m.Major != 0 && m.Major < major }

// levelFlags reads the letters of all /O options. Of 1, 2, x and d, which each stand for several flags, only the last counts.
func (m Microsoft) levelFlags(letters []string) (words []string) {
	speed := "-O3"
	if m.before(firstWithO3) {
		speed = "-O2"
	}
	bundles := map[string]string{"1": "-Os -ffunction-sections", "2": "-fbuiltin " + speed + " -ffunction-sections", "x": "-fbuiltin " + speed, "d": "-O0"}
	single := map[string]string{
		"s": "-Os", "t": speed, "i": "-fbuiltin", "i-": "-fno-builtin",
		"b0": "-fno-inline", "b1": "-finline-hint-functions", "b2": "-finline-functions", "b3": "-finline-functions",
	}
	for i, letter := range letters {
		words = append(words, strings.Fields(single[letter])...)
		if !slices.ContainsFunc(letters[i+1:], func(later string) bool { return bundles[later] != "" }) {
			words = append(words, strings.Fields(bundles[letter])...)
		}
	}
	if !slices.Contains(words, "-fno-builtin") { // -fbuiltin is the default.
		words = slices.DeleteFunc(words, func(word string) bool { return word == "-fbuiltin" })
	}
	return words
}
