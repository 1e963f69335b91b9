package flags

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// The options that hand a word past the driver. The front end reads such words after the driver's own, and draws
// none of the driver's conclusions: `-Xclang -O3` starts no vectorizer. So they are passed on in the same way.
const (
	toPreprocessor = "-Xpreprocessor"
	toFrontEnd     = "-Xclang"
)

// A reading is a flag, admitted or not, with the words that it was read from.
type reading struct {
	Flag
	words []string
}

// read returns all the flags of a command, in the order in which the front end gets them.
func (d Dialect) read(words []string, dir string) []reading {
	var own []reading
	passed := map[string][]string{}
	for len(words) > 0 {
		count := 1
		if list, ok := strings.CutPrefix(words[0], "-Wp,"); ok {
			if parts := strings.Split(list, ","); parts[0] != "-MD" && parts[0] != "-MMD" {
				passed[toPreprocessor] = append(passed[toPreprocessor], parts...)
			}
		} else if word, ok := strings.CutPrefix(words[0], toFrontEnd+"="); ok {
			passed[toFrontEnd] = append(passed[toFrontEnd], word)
		} else if len(words) > 1 && (words[0] == toFrontEnd || words[0] == toPreprocessor) {
			passed[words[0]], count = append(passed[words[0]], words[1]), 2
		} else {
			var f Flag
			f, count = d.readFlag(words, dir)
			own = append(own, reading{f, words[:count]})
		}
		words = words[count:]
	}
	own = d.forOneArchitecture(own)
	later := slices.Concat(d.readPassed(toPreprocessor, passed[toPreprocessor], dir), d.readPassed(toFrontEnd, passed[toFrontEnd], dir))
	if d.Family != GCC {
		return append(own, later...)
	}
	// GCC's driver puts them after its own macros and folders, but before its other flags.
	var first []reading
	for _, r := range later {
		if r.Via = ""; r.Class == Preprocessor {
			own = append(own, r)
		} else {
			first = append(first, r)
		}
	}
	return append(first, own...)
}

var (
	isSignedFeature = regexp.MustCompile(`^[+-][a-z0-9][\w.-]*$`).MatchString
	// frontEndPairs choose the machine, and frontEndSwitches are known to the front end alone.
	frontEndPairs    = map[string]func(string) bool{"-target-feature": isSignedFeature, "-target-cpu": isWord, "-tune-cpu": isWord}
	frontEndSwitches = set(`-fexternc-nounwind -vectorize-loops -vectorize-slp -relaxed-aliasing -mreassociate -menable-no-infs -menable-no-nans`)
	// passable leaves out the classes that only the driver knows, or that mean something else to the front end.
	passable = []Class{Code, Preprocessor, Input, Level, Hidden, inert}
)

// readPassed puts the words for a later stage through the same allow-list.
func (d Dialect) readPassed(via string, words []string, dir string) (found []reading) {
	for len(words) > 0 {
		f, count := d.readFlag(words, dir)
		valid, isPair := frontEndPairs[words[0]]
		switch isClang := d.Family != GCC; {
		case isClang && isPair && len(words) > 1 && valid(words[1]) && words[1] != "help":
			f, count = Flag{Class: Machine, Name: words[0], Value: words[1]}, 2
		case isClang && frontEndSwitches[words[0]]:
			f = Flag{Class: Code, Name: words[0]}
		case !slices.Contains(passable, f.Class) || f.Via != "":
			f = Flag{Class: refused}
		}
		if !f.isForcedInclude() {
			f.Via = via
		}
		found = append(found, reading{f, words[:count]})
		words = words[count:]
	}
	return found
}

const (
	archOption   = "-arch"
	onlyForArch  = "-Xarch_"
	xarchForAll  = 21 // The first clang that obeys -Xarch_NAME on other systems than Apple's.
	appleDefault = "-apple-darwin"
)

// forOneArchitecture settles -arch and -Xarch_NAME. -arch changes the first part of an Apple triple, and no other triple.
func (d Dialect) forOneArchitecture(all []reading) (settled []reading) {
	given := lastTarget(all).Value
	triple := cmp.Or(given, d.DefaultTriple)
	for i, r := range all {
		switch _, system, isApple := strings.Cut(given, "-apple-"); {
		case r.Name != archOption:
			continue
		case given != "" && !isApple:
			all[i].Flag = Flag{Class: refused}
			continue
		case isApple:
			triple = r.Value + "-apple-" + system
		default:
			triple = r.Value + appleDefault
		}
		all[i].Flag = targetFlag(triple)
	}
	arch, _, _ := strings.Cut(triple, "-")
	isApple := strings.Contains(triple, "-apple-")
	if isApple && arch == "aarch64" {
		arch = "arm64"
	}
	obeyed := isApple || d.Major == 0 || d.Major >= xarchForAll
	for _, r := range all {
		if r.Name == "--target=" && isApple {
			r.Flag = targetFlag(triple)
		}
		if r.Via == "" || r.Via == onlyForArch+"host" || obeyed && r.Via == onlyForArch+arch {
			r.Via = ""
			settled = append(settled, r)
		}
	}
	return settled
}

// targetFlag keeps the name of a triple that it refuses, for [UnknownTarget].
func targetFlag(triple string) Flag {
	if !IsTriple(triple) {
		return Flag{Class: refused, Name: "--target=", Value: triple}
	}
	return Flag{Class: Triple, Name: "--target=", Value: triple}
}

func lastTarget(all []reading) (last Flag) {
	for _, r := range all {
		if r.Name == "--target=" {
			last = r.Flag
		}
	}
	return last
}

// UnknownTarget returns the triple that the words ask for if loopls does not know it, and otherwise "".
func UnknownTarget(words []string) string {
	if last := lastTarget(Dialect{}.read(words, "")); last.Class == refused {
		return last.Value
	}
	return ""
}

// EachArchitecture splits the words of a universal build, with several -arch options, into those of each compile.
func EachArchitecture(words []string) (each [][]string) {
	var shared, names []string
	for i := 0; i < len(words); i++ {
		if words[i] == archOption && i+1 < len(words) {
			i++
			names = append(names, words[i])
		} else {
			shared = append(shared, words[i])
		}
	}
	if len(names) < 2 {
		return [][]string{words}
	}
	for _, name := range names {
		each = append(each, append([]string{archOption, name}, shared...))
	}
	return each
}
