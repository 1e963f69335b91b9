package frontend

import (
	"slices"
	"strings"
)

// A Pragma is a loop pragma, in a #pragma line, a _Pragma operator, or the use of a macro for one.
type Pragma struct {
	Span
	Text    string // What follows `#pragma`, on one line.
	Form    *Form  // Nil if clang does not know the pragma.
	Options []Option
	// Likely replaces Text where clang does not know the pragma, an option or a value.
	Likely string
	// Foreign names the compiler that the pragma was written for, if that is not clang.
	Foreign string
	// Threads says that it also shares the loop among threads, as `omp parallel for simd` does.
	Threads bool

	Target       int    // The offset of the statement that it stands before, or -1.
	Macro        string // The macro whose definition spells it.
	Conditional  bool   // An #else or #endif lies between it and its statement.
	InDefinition bool   // The span is inside that definition, not at a use.
}

// An Option is one hint of a pragma: `vectorize_width(8)`, or all of `unroll 4`.
type Option struct {
	Span
	Name, Value string
	Spec        *Spec // Nil if there is no such option.
}

// Meant returns the pragma that Likely spells. Its spans mean nothing.
func (p Pragma) Meant() Pragma {
	meant, _ := readPragma(phraseOf([]byte(p.Likely), Span{0, len(p.Likely)}))
	return meant
}

// readOperator reads the tokens `_Pragma ( "..." )`.
func readOperator(call phrase) (Pragma, bool) {
	if len(call.tokens) != 4 || call.tokens[2].kind != literal || len(call.word(2)) < len(`""`) {
		return Pragma{}, false
	}
	p, ok := readPragma(phraseOf(call.text, Span{call.tokens[2].Start + 1, call.tokens[2].End - 1}))
	p.Span = call.span()
	return p, ok
}

func readPragma(words phrase) (Pragma, bool) {
	p := Pragma{Text: words.String(), Target: -1}
	form, length := findForm(words)
	if form == nil {
		p.Likely, p.Foreign = likelyPragma(words)
		return p, p.Likely != ""
	}
	p.Form, p.Threads = form, words.word(0) == "omp" && words.word(1) != "simd"
	rest := words.from(length)
	if own := form.Own; own != nil {
		option := Option{Span: words.tokens[length-1].Span, Name: own.Name, Spec: own}
		if len(form.Options) == 0 && len(rest.tokens) > 0 {
			option.End = rest.span().End
			if rest.word(0) == "(" && rest.closing(0) == len(rest.tokens)-1 {
				rest = rest.slice(1, len(rest.tokens)-1)
			}
			option.Value, rest = rest.String(), phrase{}
		}
		p.Options = append(p.Options, option)
	}
	p.Options = append(p.Options, readOptions(form, rest)...)
	if len(form.Options) > 0 && !form.Open {
		if likely, changed := likelyOptions(form, p.Options); changed {
			p.Likely = words.slice(0, length).String() + likely
		}
	}
	return p, true
}

// findForm returns the form that words begin with, and the number of words that name it.
func findForm(words phrase) (*Form, int) {
	for i := range Forms {
		if length := Forms[i].nameIn(words); length > 0 {
			return &Forms[i], length
		}
	}
	if length := sharingForm.nameIn(words); length > 0 {
		return &sharingForm, length
	}
	return nil, 0
}

// nameIn returns how many of the first words name the form, or 0.
func (f *Form) nameIn(words phrase) int {
	for _, name := range slices.Concat(f.Names, f.Rarer) {
		if length := strings.Count(name, " ") + 1; words.slice(0, length).String() == name {
			return length
		}
	}
	return 0
}

// readOptions reads a list of `name` and `name(value)`.
func readOptions(form *Form, words phrase) []Option {
	var options []Option
	for i := 0; i < len(words.tokens); i++ {
		if words.tokens[i].kind != word {
			continue
		}
		option, end := Option{Name: words.word(i)}, i
		if words.word(i+1) == "(" {
			end = words.closing(i + 1)
			option.Value = words.slice(i+2, end).String()
		}
		option.Span, option.Spec = words.slice(i, end+1).span(), form.option(option.Name)
		options = append(options, option)
		i = end
	}
	return options
}

func (f *Form) option(name string) *Spec {
	if i := slices.IndexFunc(f.Options, func(s Spec) bool { return s.Name == name }); i >= 0 {
		return &f.Options[i]
	}
	return nil
}

// Meaning says, in a sentence of Markdown, what the option asks for with its value. It is empty for an unknown option.
func (o Option) Meaning() string {
	if o.Spec == nil {
		return ""
	}
	for _, v := range o.Spec.Values {
		if v.Name == o.Value {
			return v.Doc
		}
	}
	return o.Spec.Doc
}

// Meaning is Option.Meaning for a loop.Hint, which keeps only the option's name and value.
func Meaning(name, value string) string {
	// `unroll` is an option and a pragma: a keyword of the option wins, else the pragma, which comes later.
	var meaning string
	for i := range Forms {
		for _, spec := range []*Spec{Forms[i].option(name), Forms[i].Own} {
			if spec == nil || spec.Name != name {
				continue
			}
			meaning = Option{Value: value, Spec: spec}.Meaning()
			if meaning != spec.Doc {
				return meaning
			}
		}
	}
	return meaning
}

// Collapses reports an OpenMP construct that joins its loop with loops inside it.
func (p Pragma) Collapses() bool {
	return slices.ContainsFunc(p.Options, func(o Option) bool { return o.Name == "collapse" && o.Value != "1" })
}

// AssumesSafety reports whether the option has clang vectorize without checking for dependences.
func (o Option) AssumesSafety() bool { return o.Value == "assume_safety" || o.Name == "simd" }
