package frontend

import (
	"bytes"
	"slices"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"loopls/frontend/internal/treesitter"
	"loopls/loop"
)

// ExpressionKind says what an expression does.
type ExpressionKind int

// The kinds of expression.
const (
	Variable    ExpressionKind = iota // `n`, or a macro without arguments.
	Member                            // `img->width`
	Subscript                         // `a[i]`
	Dereference                       // `*p`, and `&x`
	Call                              // `f(x)`, or a macro with arguments.
	Assignment                        // `a[i] += x`, `p++`
	Operation                         // Any other operator, or a cast.
)

var expressionKinds = map[string]ExpressionKind{
	"identifier": Variable, "qualified_identifier": Variable, "field_expression": Member,
	"subscript_expression": Subscript, "pointer_expression": Dereference, "call_expression": Call,
	"assignment_expression": Assignment, "update_expression": Assignment,
	"binary_expression": Operation, "unary_expression": Operation, "cast_expression": Operation, "conditional_expression": Operation,
}

// An Expression is a piece of a statement.
type Expression struct {
	Span
	Kind ExpressionKind
	// Operand is what is assigned to, called, subscripted or dereferenced, or whose member is taken.
	Operand Span
}

// ExpressionsAt returns the expressions whose instructions clang places at p,
// outermost first. At the `bytes` of `t->bytes[c]` these are that and `t->bytes`.
func (f *File) ExpressionsAt(p loop.Position) []Expression {
	const before, after = "void f(){", ";}"
	offset := f.Offset(p)
	if !f.startsToken(offset) {
		return nil
	}
	statement := f.statementAround(offset)
	shift := statement.Start - len(before)
	inFile := func(n *sitter.Node) Span {
		s := spanOf(n)
		return Span{min(max(s.Start+shift, statement.Start), statement.End), min(max(s.End+shift, statement.Start), statement.End)}
	}
	var found []Expression
	code, parser := slices.Concat([]byte(before), f.code[statement.Start:statement.End], []byte(after)), treesitter.NewParser(f.CXX)
	defer parser.Close()
	parser.Parse(code, 0, len(code), func(root *sitter.Node) {
		treesitter.Walk(root, func(n *sitter.Node) bool {
			if !inFile(n).Contains(offset) {
				return false
			}
			if kind, ok := expressionKinds[n.Kind()]; ok && placedAt(n, offset-shift) {
				found = append(found, Expression{inFile(n), kind, inFile(n.NamedChild(0))})
			}
			return true
		})
	})
	return found
}

// startsToken is false in a blank or inside a word, where no expression is placed.
func (f *File) startsToken(offset int) bool {
	if offset >= len(f.code) || f.code[offset] == ' ' {
		return false
	}
	return offset == 0 || !isWordByte(f.code[offset]) || !isWordByte(f.code[offset-1])
}

// placedAt follows clang's Expr::getExprLoc.
func placedAt(n *sitter.Node, offset int) bool {
	starts := func(part *sitter.Node) bool { return part != nil && int(part.StartByte()) == offset }
	switch n.Kind() {
	case "field_expression":
		return starts(n.ChildByFieldName("field"))
	case "subscript_expression":
		return starts(n) || placedAt(n.Child(0), offset)
	case "call_expression":
		return starts(n) || placedAt(n.Child(0), offset) // A C++ method call is at its name.
	case "parenthesized_expression":
		return starts(n)
	}
	if operator := n.ChildByFieldName("operator"); operator != nil {
		return starts(operator)
	}
	return starts(n)
}

// ExpressionAt returns the code of the outermost expression at p, or "".
func (f *File) ExpressionAt(p loop.Position) string {
	if found := f.ExpressionsAt(p); len(found) > 0 {
		return f.Code(found[0].Span)
	}
	return ""
}

// AccessAt returns the code of the object that a load or store at p reaches,
// or "": `a[i]`, both at its `a` and at the `=` of `a[i] = x`.
func (f *File) AccessAt(p loop.Position) string {
	for _, e := range f.ExpressionsAt(p) {
		switch e.Kind {
		case Assignment:
			return f.Code(e.Operand)
		case Variable, Member, Subscript, Dereference:
			return f.Code(e.Span)
		case Call:
			if e.Start == f.Offset(p) && f.Code(e.Operand) == f.Code(f.wordAt(e.Start)) {
				return f.Code(e.Span) // A macro: all that it does is placed at its name.
			}
		case Operation:
		}
	}
	return ""
}

func (f *File) wordAt(offset int) Span {
	end := offset
	for end < len(f.code) && isWordByte(f.code[end]) {
		end++
	}
	return Span{offset, end}
}

// statementAround returns the span of the statement or loop header at offset, without
// its semicolon, and without the `if (...)` or loop header that it follows.
func (f *File) statementAround(offset int) Span {
	const farthest = 4096 // Keeps a look-up cheap in generated code.
	s := Span{max(offset-farthest, 0), min(offset+farthest, len(f.code))}
	if l := f.LoopAround(offset); l != nil && l.Header.Contains(offset) {
		return l.Header
	} else if l != nil && l.Body.Contains(offset) {
		s.Start = max(s.Start, l.Body.Start)
	}
	s.Start += bytes.LastIndexAny(f.code[s.Start:offset], ";{}") + 1
	// The `;` may have been one of a loop header that is not known, as in a macro's argument.
	for i, depth := s.Start, 0; i < offset; i++ {
		switch c := f.code[i]; {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')':
			s.Start = i + 1
		}
	}
	if end := bytes.IndexAny(f.code[offset:s.End], ";{}"); end >= 0 {
		s.End = offset + end
	}
	for words := phraseOf(f.code, s); len(words.tokens) > 0; {
		length := 0
		switch words.word(0) {
		case "else", "do":
			length = 1
		case "if", "switch":
			length = min(words.closing(1)+1, len(words.tokens))
		}
		if length == 0 {
			return words.span()
		}
		if head := words.slice(0, length).span(); offset < head.End {
			return head
		}
		words = words.from(length)
	}
	return Span{offset, offset}
}
