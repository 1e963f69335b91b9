package frontend

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
)

// likelyPragma returns what an unknown pragma probably means, or "" if it is not about loops.
func likelyPragma(words phrase) (likely, foreign string) {
	for _, p := range foreignPragmas {
		if strings.EqualFold(words.slice(0, len(tokensIn([]byte(p.name), Span{0, len(p.name)}))).String(), p.name) {
			return p.equal, p.compiler
		}
	}
	text := words.String()
	for _, r := range regroupings {
		text = r.slip.ReplaceAllString(text, r.meant)
	}
	words = phraseOf([]byte(text), Span{0, len(text)})
	return cmp.Or(likelyName(words), likelyWithoutName(words)), ""
}

// regroupings mend words that were joined, parted or put under the wrong first word.
var regroupings = []struct {
	slip  *regexp.Regexp
	meant string
}{
	{regexp.MustCompile(`(?i)^(clang )?loop_(vector|interleave|unroll)`), "clang loop $2"},
	{regexp.MustCompile(`(?i)^(clang )?no[ _-]?unroll\b`), "nounroll"},
	{regexp.MustCompile(`(?i)^unroll_?(\d+)$`), "unroll $1"},
	{regexp.MustCompile(`(?i)^(openmp |clang |omp_)simd\b`), "omp simd"},
	{regexp.MustCompile(`(?i)^(clang )?(vectori[sz]e|interleave)$`), "$2(enable)"},
	{regexp.MustCompile(`(?i)^(clang )?((?:vectori[sz]e|interleave)\w*|unroll_count)(?: | ?= ?)(\w+)$`), "$2($3)"},
}

// likelyName mends a misspelled name: `unrol 4`, `clang lop`, `gcc unroll`.
func likelyName(words phrase) string {
	var best *Form
	var bestName string
	bestLength, bestDistance := 0, 0
	for i := range Forms {
		for _, name := range Forms[i].Names {
			length := strings.Count(name, " ") + 1
			distance, near := wordsDistance(words.slice(0, length), name)
			if near && (best == nil || distance < bestDistance) {
				best, bestName, bestLength, bestDistance = &Forms[i], name, length, distance
			}
		}
	}
	if best == nil {
		return ""
	}
	return respell(best, bestName, words.from(bestLength))
}

// likelyWithoutName mends `clang loop` with a word left out or swapped: `clang vectorize(disable)`, `loop unroll(full)`.
func likelyWithoutName(words phrase) string {
	for range 2 {
		switch strings.ToLower(words.word(0)) {
		case "clang", "loop", "clang_loop", "llvm", "gcc":
			words = words.from(1)
		}
	}
	name := nearest(words.word(0), optionNames(ClangLoop))
	switch value := words.word(2); {
	case name == "unroll" && (words.word(1) != "(" || value != "" && isDigit(value[0])):
		return respell(&Forms[1], name, words.from(1))
	case name == "" || words.word(1) != "(":
		return ""
	}
	return respell(ClangLoop, ClangLoop.Names[0], words)
}

// respell returns a pragma of the given form and name that goes on with rest.
func respell(form *Form, name string, rest phrase) string {
	if len(form.Options) > 0 && !form.Open {
		options, _ := likelyOptions(form, readOptions(form, rest))
		return name + options
	}
	if len(rest.tokens) == 0 || rest.word(0) == "(" {
		return name + rest.String()
	}
	return name + " " + rest.String()
}

// likelyOptions returns the options, each after a space, with their names and keywords spelled right.
func likelyOptions(form *Form, options []Option) (text string, changed bool) {
	var b strings.Builder
	for _, o := range options {
		name, value := o.Name, o.Value
		if spec := form.option(nearest(name, optionNames(form))); spec != nil {
			name = spec.Name
			var keywords []string
			for _, v := range spec.Values {
				keywords = append(keywords, v.Name)
			}
			if keyword := nearest(value, keywords); keyword != "" && spec.Counts == nil {
				value = keyword
			}
			if counted, ok := countedOptions[name]; ok && value != "" && isDigit(value[0]) {
				name = counted
			}
		}
		changed = changed || name != o.Name || value != o.Value
		b.WriteString(" " + name + "(" + value + ")")
	}
	return b.String(), changed
}

// countedOptions gives, for an option that takes a keyword, its sibling that takes a number.
var countedOptions = map[string]string{"vectorize": "vectorize_width", "interleave": "interleave_count", "unroll": "unroll_count"}

func optionNames(form *Form) []string {
	var names []string
	for _, spec := range form.Options {
		names = append(names, spec.Name)
	}
	return names
}

// nearest returns the candidate that word is a slip of, or "".
func nearest(word string, candidates []string) string {
	best, bestDistance := "", 0
	for _, candidate := range candidates {
		if distance, near := slip(word, candidate); near && (best == "" || distance < bestDistance) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// wordsDistance is slip for each word of a name.
func wordsDistance(words phrase, name string) (total int, near bool) {
	for i, want := range strings.Fields(name) {
		distance, near := slip(words.word(i), want)
		if !near {
			return 0, false
		}
		total += distance
	}
	return total, true
}

// slip returns the edit distance, ignoring case, and whether it is small enough for a typing error.
func slip(got, want string) (distance int, near bool) {
	const shortest, swap = 4, 2 // Two swapped letters count as two edits.
	if len(got) > len(want)+swap {
		return 0, false
	}
	got, want = strings.ToLower(got), strings.ToLower(want)
	distance = levenshtein.ComputeDistance(got, want)
	sameLetters := len(got) == len(want) && strings.Trim(got, want) == ""
	return distance, distance == 0 || len(want) >= shortest && (distance == 1 || distance == swap && (sameLetters || len(want) > 2*shortest))
}
