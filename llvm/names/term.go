package names

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// A precedence says how tightly an expression binds, as in C.
type precedence int

const (
	conditional precedence = iota
	logicalOr
	logicalAnd
	bitOr
	bitXor
	bitAnd
	equality
	relational
	shift
	additive
	multiplicative
	unary
	postfix
)

// A Term is an expression of the source.
type Term struct {
	Text string // Empty if it is not known.

	binds     precedence
	kind      sourceType
	variables []ir.Node // All that Text names.
	base      string    // The pointer or array through which it reaches memory.
	indexed   bool      // A subscript has fixed the base.
	pointer   *Term     // Set if this is *pointer.
	array     *Term     // Set with index if this is array[index].
	index     *Term
}

// Class says how the source reads the term's bits.
func (t Term) Class() Class { return t.kind.class() }

// ElementSize returns the size in bytes of what a pointer points to, or 0.
func (t Term) ElementSize() int64 { return t.kind.element().size() }

// Operand returns the text in parentheses where an operator next to it could take it apart.
func (t Term) Operand() string { return t.within(unary) }

func literal(text string) Term {
	if strings.HasPrefix(text, "-") {
		return Term{Text: text, binds: unary}
	}
	return Term{Text: text, binds: postfix}
}

func (t Term) within(outer precedence) string {
	if t.binds < outer && t.Text != "" {
		return "(" + t.Text + ")"
	}
	return t.Text
}

// compose makes a term that is known only if all its parts are.
func compose(text string, binds precedence, parts ...Term) Term {
	const maxLength = 200
	t := Term{Text: text, binds: binds}
	for _, part := range parts {
		t.variables = slices.Concat(t.variables, part.variables)
		if part.Text == "" || len(text) > maxLength {
			return Term{}
		}
	}
	return t
}

func prefix(operator string, operand Term) Term {
	return compose(operator+operand.within(unary), unary, operand)
}

func infix(left Term, operator string, binds precedence, right Term) Term {
	if operator == "+" && strings.HasPrefix(right.Text, "-") && right.binds == unary {
		operator, right.Text = "-", right.Text[1:]
	}
	least := binds
	if bitOr <= binds && binds <= bitAnd || binds == shift {
		least = multiplicative // As people write it, though C does not need it.
	}
	return compose(left.within(least)+" "+operator+" "+right.within(max(least, binds+1)), binds, left, right)
}

func (t Term) dereference() Term {
	object := prefix("*", t)
	object.kind, object.pointer, object.base = t.kind.element(), &t, t.Text
	return object
}

// at returns an element of an array, or of what a pointer points into.
func (t Term) at(index Term) Term {
	element := compose(t.within(postfix)+"["+index.Text+"]", postfix, t, index)
	element.kind, element.array, element.index = t.kind.element(), &t, &index
	element.base, element.indexed = t.Text, len(index.variables) > 0 || index.Text == ""
	if t.kind.isArray() && t.indexed {
		element.base, element.indexed = t.base, true
	}
	return element
}

// selected returns the text that names something inside the object.
func (t Term) selected(name string) Term {
	switch {
	case t.pointer == nil:
		return compose(t.within(postfix)+"."+name, postfix, t)
	case t.pointer.Text == "this" && t.pointer.kind.element().node.Field("name") == "":
		return compose(name, postfix, t) // A lambda's capture.
	}
	return compose(t.pointer.within(postfix)+"->"+name, postfix, t)
}

func (t Term) field(m member) Term {
	field := t
	if m.name != "" {
		field = t.selected(m.name)
	}
	field.kind, field.base, field.indexed = m.kind, t.base, t.indexed
	return field
}

func (t Term) address() Term {
	switch {
	case t.pointer != nil:
		return *t.pointer
	case t.array != nil && t.index.Text == "0":
		return *t.array
	case t.array != nil:
		return infix(*t.array, "+", additive, *t.index)
	case t.kind.isArray():
		return t
	}
	return prefix("&", t)
}
