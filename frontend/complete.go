package frontend

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Completion is text that can stand at the cursor.
type Completion struct {
	Label     string // Replaces the word that is being typed.
	Doc       string // Markdown.
	Arguments bool   // Parentheses follow it.
}

var (
	pragmaStart  = regexp.MustCompile(`^(?:\x{FEFF}?\s*#\s*pragma\s+([^"]*)|.*\b_Pragma\s*\(\s*"([^"]*))$`)
	continuation = regexp.MustCompile(`\\[ \t]*(\r\n|\r|\n)`)
)

// Complete returns what can stand at the end of prefix, which is a line up to
// the cursor, with any lines that it continues. The completions replace its last typed bytes.
func Complete(prefix string) (completions []Completion, typed int) {
	match := pragmaStart.FindStringSubmatch(continuation.ReplaceAllString(prefix, " "))
	if match == nil {
		return nil, 0
	}
	text := match[1] + match[2]
	if strings.Contains(text, "//") || strings.Count(text, "/*") > strings.Count(text, "*/") {
		return nil, 0
	}
	end := len(text)
	for end > 0 && isWordByte(text[end-1]) {
		end--
	}
	words := phraseOf([]byte(text), Span{0, end})
	if form, length := findForm(words); form != nil {
		completions = completeOptions(form, words.from(length))
	} else {
		completions = completeNames(words.String())
	}
	return slices.DeleteFunc(completions, func(c Completion) bool { return !strings.HasPrefix(c.Label, text[end:]) }), len(text) - end
}

func completeNames(written string) []Completion {
	var completions []Completion
	for _, form := range Forms {
		for _, name := range form.Names {
			if rest, ok := strings.CutPrefix(" "+name, strings.TrimRight(" "+written, " ")+" "); ok {
				completions = append(completions, Completion{Label: rest, Doc: form.Doc})
			}
		}
	}
	return completions
}

func completeOptions(form *Form, rest phrase) []Completion {
	if len(form.Options) == 0 {
		if text := rest.String(); text != "" && text != "(" {
			return nil
		}
		return completeValues(form.Own, true)
	}
	options := readOptions(form, rest)
	if text := rest.String(); strings.Count(text, "(") > strings.Count(text, ")") {
		if len(options) == 0 || options[len(options)-1].Spec == nil {
			return nil
		}
		last := options[len(options)-1]
		if last.Value != "" && !strings.HasSuffix(last.Value, ",") {
			return nil
		}
		return completeValues(last.Spec, last.Value == "")
	}
	var completions []Completion
	for _, spec := range form.Options {
		// Clang rejects an option of its own that is given twice; OpenMP's lists may repeat.
		if form.Open || !slices.ContainsFunc(options, func(o Option) bool { return o.Name == spec.Name }) {
			completions = append(completions, Completion{Label: spec.Name, Doc: spec.Doc, Arguments: true})
		}
	}
	return completions
}

func completeValues(spec *Spec, withCounts bool) []Completion {
	var completions []Completion
	if withCounts {
		for _, count := range spec.Counts {
			completions = append(completions, Completion{Label: strconv.Itoa(count), Doc: spec.Doc})
		}
	}
	for _, v := range spec.Values {
		completions = append(completions, Completion{Label: v.Name, Doc: v.Doc})
	}
	return completions
}
