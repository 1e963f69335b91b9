package names

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Term is an expression of the source, with its type and the variables that it names.
type Term struct {
	Expr loop.Expr

	kind      sourceType
	variables []ir.Node
	base      loop.Expr // The pointer or array through which it reaches memory.
	indexed   bool      // A subscript has fixed the base.
	pointer   *Term     // Set if this is *pointer.
	array     *Term     // Set with index if this is array[index].
	index     *Term
	owner     loop.Expr      // Set in place of Expr for what lies inside an object of a library's class.
	uses      map[string]int // Set if this is a base class: see member.
}

// Class says how the source reads the term's bits.
func (t Term) Class() Class { return t.kind.class() }

// ElementSize returns the size in bytes of what a pointer points to, or 0.
func (t Term) ElementSize() int64 { return t.kind.element().size() }

var (
	zero = loop.Int(0)
	this = loop.Name("this")
)

// longestTerm is about two lines of a hover, in bytes. A longer expression explains nothing.
const longestTerm = 200

// made returns the term for an expression that consists of parts.
func made(e loop.Expr, parts ...Term) Term {
	if e.IsZero() || e.Len() > longestTerm {
		return Term{}
	}
	t := Term{Expr: e}
	for _, part := range parts {
		t.variables = slices.Concat(t.variables, part.variables)
	}
	return t
}

// compose makes a term that is known only if all its operands are.
func compose(op loop.Op, operands ...Term) Term {
	exprs := make([]loop.Expr, len(operands))
	for i, operand := range operands {
		exprs[i] = operand.Expr
	}
	if op == loop.OpAdd {
		if subtracted, isNegative := exprs[1].Negative(); isNegative {
			op, exprs[1] = loop.OpSubtract, subtracted
		}
	}
	return made(loop.Compose(op, exprs...), operands...)
}

func (t Term) dereference() Term {
	object := compose(loop.OpDereference, t)
	object.kind, object.pointer, object.base = t.kind.element(), &t, loop.FirstKnown(t.Expr, t.owner)
	return object
}

// at returns an element of an array, or of what a pointer points into.
func (t Term) at(index Term) Term {
	element := compose(loop.OpIndex, t, index)
	element.kind, element.array, element.index = t.kind.element(), &t, &index
	element.base, element.indexed = loop.FirstKnown(t.Expr, t.owner), len(index.variables) > 0 || index.Expr.IsZero()
	if t.kind.isArray() && t.indexed {
		element.base, element.indexed = t.base, true
	}
	return element
}

// selected names something inside the object.
func (t Term) selected(name string) Term {
	switch {
	case t.Expr.IsZero():
		return Term{}
	case t.pointer == nil:
		return made(loop.Select(loop.OpMember, t.Expr, name), t)
	case t.pointer.Expr.Equal(this) && t.pointer.kind.element().node.Field("name") == "":
		return made(loop.Name(name), t) // A lambda's capture.
	}
	return made(loop.Select(loop.OpArrow, t.pointer.Expr, name), t)
}

func (t Term) field(m member) Term {
	field := t
	switch {
	case m.internal || t.owner.Known():
		field = Term{owner: loop.FirstKnown(t.owner, t.Expr)}
	case m.name != "" && t.uses[m.name] > 1:
		field = t.selected(Instance(t.kind.node.Field("name")) + "::" + m.name)
	case m.name != "":
		field = t.selected(m.name)
	case t.uses == nil:
		field.uses = m.uses
	}
	field.kind, field.base, field.indexed = m.kind, t.base, t.indexed
	return field
}

func (t Term) address() Term {
	switch {
	case t.pointer != nil:
		return *t.pointer
	case t.array != nil && t.index.Expr.Equal(zero):
		return *t.array
	case t.array != nil:
		return compose(loop.OpAdd, *t.array, *t.index)
	case t.kind.isArray():
		return t
	}
	return compose(loop.OpAddress, t)
}
