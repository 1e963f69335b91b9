package frontend

import (
	"bytes"
	"slices"
)

// topLevel splits the code into declarations.
type topLevel struct {
	lexer
	scanned     *scanner
	definitions []Definition
	oldStyle    phrase // The last `f(a, b) int a`, whose body follows its other parameters.
	cxx         bool
	static      map[string]bool // Functions that were declared static.
	unnamed     []bool          // For each open namespace or `extern "C"`: it has no name, so all in it is static.
}

func readTopLevel(s *scanner, cxx bool) []Definition {
	r := topLevel{lexer: lexer{text: s.code, midLine: true}, scanned: s, cxx: cxx, static: map[string]bool{}}
	r.read()
	for i := range r.definitions {
		d := &r.definitions[i]
		d.Static = d.Static || r.static[d.Name]
	}
	return r.definitions
}

func (r *topLevel) read() {
	head := phrase{text: r.text}
	var braces Span // The last pair in head.
	for t := r.next(); t.kind != endOfText; t = r.next() {
		switch r.text[t.Start] {
		case ';':
			r.declaration(head, braces, t.End)
		case '}':
			r.unnamed = r.unnamed[:max(len(r.unnamed)-1, 0)]
		case '{':
			if r.opensScope(head) {
				break
			}
			braces = Span{t.Start, r.skipBraces()}
			if len(head.tokens) == 0 {
				r.oldStyleFunction(braces)
			} else if !r.function(head, braces) {
				head.tokens = append(head.tokens, token{braces, block})
				continue
			}
		default:
			head.tokens = append(head.tokens, t)
			continue
		}
		head.tokens, braces = head.tokens[:0], Span{}
	}
}

func (r *topLevel) skipBraces() int {
	for depth := 1; depth > 0; r.at++ {
		i := bytes.IndexAny(r.text[r.at:], "{}")
		if i < 0 {
			r.at = len(r.text)
			break
		}
		if r.at += i; r.text[r.at] == '{' {
			depth++
		} else {
			depth--
		}
	}
	return r.at
}

func (r *topLevel) opensScope(head phrase) bool {
	n := len(head.tokens)
	linkage := n >= 2 && head.word(n-2) == "extern" && head.tokens[n-1].kind == literal
	if !linkage && (!r.cxx || !head.has("namespace")) {
		return false
	}
	r.unnamed = append(r.unnamed, head.word(n-1) == "namespace")
	return true
}

// says reports whether head has one of the keywords, or a macro of the file that stands for it.
func (r *topLevel) says(head phrase, keywords ...string) bool {
	return head.has(keywords...) || slices.ContainsFunc(head.tokens, func(t token) bool {
		bodies := r.scanned.definitions[string(r.text[t.Start:t.End])]
		return bodies != nil && !slices.ContainsFunc(bodies, func(body Span) bool { return !phraseOf(r.scanned.text, body).has(keywords...) })
	})
}

func (r *topLevel) isStatic(head phrase) bool {
	return r.says(head, "static") || slices.Contains(r.unnamed, true)
}

var (
	attributeKeywords = []string{"__attribute__", "__declspec", "noexcept", "throw", "alignas", "_Alignas", "decltype", "typeof", "__typeof__", "asm", "__asm__"}
	// The body of a function with one of these in its head is needed by its callers, or costs nothing unless it is used.
	fixedKeywords = []string{"template", "constexpr", "consteval", "auto", "decltype", "operator", "try"}
)

// functionName returns the index of the word before the last list of parameters, or -1.
func functionName(head phrase) int {
	name := -1
	for i := 1; i < len(head.tokens); i++ {
		switch head.word(i) {
		case "=", "{}":
			if !head.slice(0, i).has("operator", "template") {
				return -1
			}
		case ":":
			if name >= 0 && head.word(i+1) != ":" && head.word(i-1) != ":" {
				return name // A constructor's initializers follow.
			}
		case "(":
			if before := head.word(i - 1); head.word(i+1) != "*" && !slices.Contains(attributeKeywords, before) && before != ")" {
				name = i - 1
			}
			if head.word(i+1) != "*" {
				i = head.closing(i)
			}
		}
	}
	return name
}

func (r *topLevel) function(head phrase, body Span) bool {
	name := functionName(head)
	if name < 0 || head.closing(name+1) == len(head.tokens) {
		return false
	}
	after := head.from(head.closing(name+1) + 1)
	initializers := after.has(":") && !after.has(">")
	if last := head.tokens[len(head.tokens)-1]; initializers && last.kind == word || after.has("struct", "class", "union", "enum") {
		return false // The braces initialize a member, or the parentheses were a macro's.
	}
	before := head.slice(0, name)
	d := Definition{
		Span: Span{head.tokens[0].Start, body.End}, Name: head.word(name), NameSpan: head.tokens[name].Span, Body: body,
		Static: r.isStatic(before), Inline: r.says(before, "inline", "__inline", "__inline__", "__forceinline"),
		isFunction: true, qualified: name > 0 && head.word(name-1) == ":",
	}
	d.Eager = !d.Inline && !head.has("template", "constexpr")
	_, isMacro := r.scanned.definitions[d.Name]
	removed := body
	if d.qualified {
		removed = d.Span
	}
	d.entangled = !r.scanned.selfContained(removed)
	if isMacro || name == 0 || initializers && !d.qualified || d.entangled && (r.cxx || d.Inline) ||
		r.cxx && (d.Inline || head.has(fixedKeywords...) || before.has("~") || d.qualified && before.has("(")) {
		d.Kind = Fixed
	}
	r.definitions = append(r.definitions, d)
	return true
}

func (r *topLevel) oldStyleFunction(body Span) {
	if n := len(r.definitions); (n == 0 || len(r.oldStyle.tokens) > 0 && r.definitions[n-1].End <= r.oldStyle.tokens[0].Start) && r.function(r.oldStyle, body) {
		r.definitions[n].Kind = Fixed
	}
}

func (r *topLevel) declaration(head phrase, braces Span, end int) {
	if len(head.tokens) == 0 {
		return
	}
	span := Span{head.tokens[0].Start, end}
	static := r.isStatic(head) && !head.has("typedef", "using", "template")
	if name := functionName(head); name >= 0 {
		r.static[head.word(name)] = r.static[head.word(name)] || static
		if end := head.closing(name+1) + 1; end < len(head.tokens) {
			r.oldStyle = phrase{head.text, slices.Clone(head.tokens[:end])}
		}
		return
	}
	if r.cxx && braces.End > 0 {
		name := min(head.index("struct", "class", "union")+1, len(head.tokens)-1)
		if head.has("=") {
			name = max(variableName(head), 0)
		}
		r.definitions = append(r.definitions, Definition{Span: span, Kind: Fixed, Name: head.word(name), NameSpan: head.tokens[name].Span, Body: braces})
	}
	if !static {
		return
	}
	for _, declarator := range head.split() {
		if name := variableName(declarator); name >= 0 {
			d := Definition{Span: span, Kind: StaticVariable, Name: declarator.word(name), NameSpan: declarator.tokens[name].Span, Static: true}
			if declarator.has("=") {
				d.Body = Span{d.NameSpan.End, declarator.span().End}
			}
			r.definitions = append(r.definitions, d)
		}
	}
}

// variableName returns the index of the name in `static int *name[4] = ...` or `static void (*name)(int)`, or -1.
func variableName(declarator phrase) int {
	name := -1
	for i, t := range declarator.tokens {
		switch text := declarator.word(i); {
		case text == "=" || text == "[" || text == ")" || slices.Contains(attributeKeywords, text) && name > 1:
			return name
		case t.kind == block:
			name = -1
		case t.kind == word:
			name = i
		}
	}
	return name
}
