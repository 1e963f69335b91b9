package frontend

import (
	"bytes"
	"slices"
)

// A Directive is one line for the preprocessor, with its continuations.
type Directive struct {
	Span
	Name string // "if", "pragma", "include" and so on.

	betweenDeclarations bool
}

// Directives returns those that start in a span.
func (f *File) Directives(s Span) []Directive {
	start := func(d Directive) int { return d.Start }
	return f.directives[lastAtOrBefore(f.directives, s.Start-1, start)+1 : lastAtOrBefore(f.directives, max(s.Start, s.End)-1, start)+1]
}

// Header returns what an #include names, with its quotes or angle brackets. It is "" for another directive.
func (f *File) Header(d Directive) string {
	if d.Name != "include" {
		return ""
	}
	return phraseOf(f.Text, Span{d.Start + 1, d.End}).from(1).String()
}

// A Branch is the text between an #if, #elif or #else and the directive that ends it.
// Nothing here says whether the compiler takes it.
type Branch struct {
	Span
	// Hidden says that the branch is not parsed: it is under `#if 0`, or holds only part of a statement, and another branch stands in for it.
	Hidden bool
}

// Branches returns those that start in a span, each after the branches inside it.
func (f *File) Branches(s Span) []Branch {
	return slices.DeleteFunc(slices.Clone(f.branches), func(b Branch) bool { return !s.Contains(b.Start) })
}

// Macros holds the definitions of each macro.
type Macros map[string][]Macro

// A Macro is one #define.
type Macro struct {
	TakesArguments bool
	Parameters     []string
	Body           []byte   // As it is written. It is a part of the text that was read.
	Uses           []string // The names in its body, apart from its parameters.
}

// Read adds the macros that a text defines, in whichever branch of an #if.
func (m Macros) Read(text []byte) {
	l := newLexer(text)
	for t := l.next(); t.kind != endOfText; t = l.next() {
		if t.kind != directive {
			continue
		}
		if words := phraseOf(text, Span{t.Start + 1, t.End}); words.word(0) == "define" {
			parameters, body := splitDefinition(words.from(1))
			macro := Macro{TakesArguments: len(parameters.tokens) > 0, Parameters: parameters.names()}
			macro.Uses = slices.DeleteFunc(body.names(), func(name string) bool { return parameters.has(name) })
			if last := len(body.tokens) - 1; last >= 0 {
				macro.Body = text[body.tokens[0].Start:body.tokens[last].End]
			}
			m[words.word(1)] = append(m[words.word(1)], macro)
		}
	}
}

// splitDefinition takes apart the words after #define. The parameters, if there are any, keep their parentheses.
func splitDefinition(words phrase) (parameters, body phrase) {
	body = words.from(1)
	if body.word(0) != "(" || body.tokens[0].Start != words.tokens[0].End {
		return phrase{}, body
	}
	end := body.closing(0) + 1
	return body.slice(0, end), body.from(end)
}

// Reach returns the given names, and all that they may expand to.
func (m Macros) Reach(names ...string) map[string]bool {
	reached, waiting := map[string]bool{}, slices.Clone(names)
	for len(waiting) > 0 {
		name := waiting[0]
		if waiting = waiting[1:]; !reached[name] {
			reached[name], waiting = true, append(waiting, m.Uses(name)...)
		}
	}
	return reached
}

// Uses returns the names in all definitions of a macro.
func (m Macros) Uses(name string) []string {
	var uses []string
	for _, macro := range m[name] {
		uses = append(uses, macro.Uses...)
	}
	return uses
}

// Names returns the identifiers and keywords of a span that are no members. It reads every branch of an #if, but no directive.
func (l Lines) Names(s Span) []string { return phraseOf(l.Text, s).names() }

func (p phrase) names() []string {
	var names []string
	for i, t := range p.tokens {
		if t.kind == word && !isDigit(p.text[t.Start]) && !p.isMember(i) {
			names = append(names, p.word(i))
		}
	}
	return names
}

// isMember reports whether token i follows `.` or `->`.
func (p phrase) isMember(i int) bool {
	if i == 0 {
		return false
	}
	before := p.text[:p.tokens[i-1].End]
	follows := func(marks string) bool { return bytes.HasSuffix(before, []byte(marks)) }
	return follows(".") || follows("->") && !follows("-->")
}

// EndOfCodeBefore returns where the last token before an offset ends. Directives and pragmas are no tokens.
func (f *File) EndOfCodeBefore(offset int) int { return len(bytes.TrimRight(f.code[:offset], " ")) }

// Blanked returns the text as it is parsed: directives, pragmas, comments, line ends,
// hidden branches and the insides of literals are spaces. It must not be changed.
func (f *File) Blanked() []byte { return f.code }
