package frontend

import (
	"bytes"
	"slices"
	"strconv"
)

// A scanner makes one pass over a file. It finds the pragmas, and leaves
// code that tree-sitter can parse: directives in odd places break its nesting.
type scanner struct {
	*lexer
	code           []byte
	pragmas        []Pragma
	loopKeywords   []int
	templates      []int // Where the keyword `template` stands.
	branches       []Branch
	lineDirectives []lineDirective
	directives     []Directive
	definitions    map[string][]Span // The bodies of each macro.

	macroUses map[int]Span // The last macro for pragmas before a statement, by the statement's offset.

	macroUse     Span // That of the coming statement.
	waiting      int  // The pragmas from this index on have not yet met their statement.
	macros       map[string]pragmaMacro
	conditionals []conditional
	depth        int  // Open brackets of all kinds.
	last         byte // The last byte of the last token.
}

// A pragmaMacro is a macro of this file that begins with _Pragma.
type pragmaMacro struct {
	pragmas    []Pragma
	parameters bool
	onlyPragma bool // Otherwise it goes on with the statement that they apply to.
}

type lineDirective struct {
	Span
	line int
	file string // Quoted, or empty.
}

// A conditional is an open #if. Its branches can all be parsed in a row only if each is whole statements.
type conditional struct {
	branches []Span // The last one is still open.
	never    bool   // The first is #if 0.
	depth    int
	last     byte
	partial  bool
}

func scan(text []byte) *scanner {
	s := &scanner{
		lexer: newLexer(text), code: bytes.Repeat([]byte{' '}, len(text)),
		macros: map[string]pragmaMacro{}, macroUses: map[int]Span{}, definitions: map[string][]Span{},
	}
	for t := s.next(); t.kind != endOfText; t = s.next() {
		switch {
		case t.kind == directive:
			s.directive(t.Span)
		case t.kind != word || !s.pragmaWord(t):
			s.keep(t)
		}
	}
	return s
}

// keep copies a token to the code.
func (s *scanner) keep(t token) {
	for ; s.waiting < len(s.pragmas); s.waiting++ {
		if p := &s.pragmas[s.waiting]; !p.InDefinition && p.Target < 0 {
			p.Target = t.Start
		}
	}
	if s.macroUse.End > 0 {
		s.macroUses[t.Start], s.macroUse = s.macroUse, Span{}
	}
	text, code := s.text[t.Start:t.End], s.code[t.Start:t.End]
	s.last = text[len(text)-1]
	if t.kind == literal {
		quote := byte('"')
		if text[0] == '\'' && len(text) == len("'x'") {
			quote = '\''
		}
		code[0], code[len(code)-1] = quote, quote
		return
	}
	for i, c := range text {
		if c >= 0x80 {
			c = '_'
		}
		code[i] = c
	}
	switch string(text) {
	case "for", "while", "do":
		s.loopKeywords = append(s.loopKeywords, t.Start)
	case "template":
		s.templates = append(s.templates, t.Start)
	case "(", "[", "{":
		s.depth++
	case ")", "]", "}":
		s.depth--
	}
}

// pragmaWord reads a _Pragma operator or a macro for one, and reports whether that leaves no code.
func (s *scanner) pragmaWord(t token) bool {
	name := s.text[t.Start:t.End]
	if string(name) == "_Pragma" {
		if p, ok := readOperator(phraseOf(s.text, Span{t.Start, s.skipArguments()})); ok {
			s.pragmas = append(s.pragmas, p)
		}
		return true
	}
	macro, ok := s.macros[string(name)]
	if !ok {
		return false
	}
	use, target := t.Span, t.Start
	if macro.onlyPragma {
		target = -1
		if macro.parameters {
			use.End = s.skipArguments()
		}
	}
	s.macroUse = use
	for _, p := range macro.pragmas {
		p.Span, p.Target, p.InDefinition, p.Options = use, target, false, slices.Clone(p.Options)
		for i := range p.Options {
			p.Options[i].Span = use
		}
		s.pragmas = append(s.pragmas, p)
	}
	return macro.onlyPragma
}

// skipArguments skips a list in parentheses, if one follows, and returns where it ends.
func (s *scanner) skipArguments() int {
	for depth := 0; ; {
		before := *s.lexer
		t := s.next()
		switch text := string(s.text[t.Start:t.End]); {
		case text == "(":
			depth++
		case depth == 0 || t.kind == endOfText || t.kind == directive:
			*s.lexer = before
			return s.at
		case text == ")":
			if depth--; depth == 0 {
				return s.at
			}
		}
	}
}

func (s *scanner) directive(line Span) {
	words := phraseOf(s.text, Span{line.Start + 1, line.End})
	s.directives = append(s.directives, Directive{line, words.word(0), s.depth == 0 && (s.last == 0 || s.last == ';' || s.last == '}')})
	switch words.word(0) {
	case "pragma":
		if p, ok := readPragma(words.from(1)); ok {
			p.Span = Span{line.Start, words.span().End}
			s.pragmas = append(s.pragmas, p)
		}
	case "define":
		s.define(words.from(1))
	case "undef":
		delete(s.macros, words.word(1))
	case "if", "ifdef", "ifndef":
		never := words.String() == "if 0"
		s.conditionals = append(s.conditionals, conditional{branches: []Span{{Start: line.End}}, never: never, depth: s.depth, last: s.last})
	case "elif", "elifdef", "elifndef", "else":
		s.endBranch(line, false)
	case "endif":
		s.endBranch(line, true)
	case "line":
		words = words.from(1)
		fallthrough
	default:
		if number, err := strconv.ParseInt(words.word(0), 10, 32); err == nil {
			s.lineDirectives = append(s.lineDirectives, lineDirective{line, int(number), words.word(1)})
		}
	}
}

func (s *scanner) define(words phrase) {
	parameters, body := splitDefinition(words)
	name, macro := words.word(0), pragmaMacro{parameters: len(parameters.tokens) > 0}
	var expansion Span
	if len(body.tokens) > 0 {
		expansion = body.span()
	}
	s.definitions[name] = append(s.definitions[name], expansion)
	leading := 0 // The tokens that are pragmas and precede all others.
	for i := 0; i < len(body.tokens); i++ {
		var pragmas []Pragma
		end := i
		inner, isMacro := s.macros[body.word(i)]
		if body.word(i+1) == "(" && (inner.parameters || body.word(i) == "_Pragma") {
			end = body.closing(i + 1)
		}
		if isMacro && inner.onlyPragma {
			pragmas = inner.pragmas
		} else if body.word(i) != "_Pragma" {
			continue
		} else if p, ok := readOperator(body.slice(i, end+1)); ok {
			p.Macro, p.InDefinition = name, true
			s.pragmas = append(s.pragmas, p)
			pragmas = []Pragma{p}
		}

		if leading == i && len(macro.pragmas) < mostPragmas {
			leading = end + 1
			macro.pragmas = append(macro.pragmas, pragmas...)
		}
		i = end
	}
	macro.onlyPragma = leading >= len(body.tokens)
	// An empty definition is the other branch of `#ifdef __clang__`, and replaces nothing.
	if leading > 0 {
		s.macros[name] = macro
	}
}

func (s *scanner) endBranch(line Span, last bool) {
	if len(s.conditionals) == 0 {
		return
	}
	for i := len(s.pragmas) - 1; i >= s.waiting && !s.pragmas[i].Conditional; i-- {
		s.pragmas[i].Conditional = true
	}
	c := &s.conditionals[len(s.conditionals)-1]
	c.branches[len(c.branches)-1].End = line.Start
	if c.never && len(c.branches) == 1 {
		s.depth, s.last = c.depth, c.last
	}
	c.partial = c.partial || s.depth != c.depth || s.last != c.last && s.last != ';' && s.last != '}'
	if !last {
		c.branches = append(c.branches, Span{Start: line.End})
		s.depth, s.last = c.depth, c.last
		return
	}
	kept := 0
	if c.never {
		kept = 1
	}
	for i, branch := range c.branches {
		hidden := i < kept || i > kept && c.partial
		if hidden {
			blank(s.code[branch.Start:branch.End])
		}
		s.branches = append(s.branches, Branch{branch, hidden})
	}
	s.conditionals = s.conditionals[:len(s.conditionals)-1]
}

// blank overwrites all but line ends with spaces.
func blank(text []byte) {
	for i, c := range text {
		if c != '\n' && c != '\r' {
			text[i] = ' '
		}
	}
}

// mostPragmas stops macros that double one another from growing without bound.
const mostPragmas = 16
