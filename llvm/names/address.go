package names

import (
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A place is an address: some bytes into an object. Which part of the object
// is meant stays open until the type of an access tells.
type place struct {
	object Term
	offset int64
	kind   string // The IR type that the last step led to.
}

// place follows a pointer value to what it points at.
func (n *Names) place(f *ir.Function, pointer string, depth int) place {
	if variable, ok := n.storage(f, pointer); ok {
		return place{object: variable}
	}
	if depth > maxDepth {
		return place{}
	}
	in := f.Definition(pointer)
	if variable, ok := n.captured(in); ok {
		return place{object: variable}
	}
	switch {
	case in != nil && in.Op == "getelementptr":
		return n.step(f, in, depth+1)
	case in != nil && strings.HasPrefix(in.Callee(), "llvm.threadlocal.address"):
		return n.place(f, in.Operand(0).Value, depth+1)
	}
	t := n.spell(f, pointer, depth+1)
	if t.kind.isReference() {
		if t.kind = t.kind.element(); t.array == nil {
			t.base, t.indexed = t.Expr, false
		}
		return place{object: t}
	}
	return place{object: t.dereference()}
}

func (n *Names) step(f *ir.Function, gep *ir.Instruction, depth int) place {
	operands, kind := gep.Operands(), gep.Type()
	if len(operands) < 2 {
		return place{}
	}
	p := n.advance(f, n.place(f, operands[0].Value, depth), kind, operands[1], len(operands) == 2, depth)
	for _, index := range operands[2:] {
		constant, isConstant := index.Int()
		inner, offset := f.Module.Member(kind, constant)
		if isConstant {
			p.offset += offset
		} else {
			p = place{object: n.part(p, kind).at(n.spell(f, index.Value, depth))}
		}
		kind = inner
	}
	p.kind = kind
	return p
}

// advance moves a place by whole elements of a kind. Only a subscript or a sum moves it by none.
func (n *Names) advance(f *ir.Function, p place, kind string, index ir.Operand, subscript bool, depth int) place {
	constant, isConstant := index.Int()
	if isConstant && (constant == 0 && !subscript || kind == "i8" && p.object.kind.size() != 1) {
		size := p.object.kind.size()
		if p.offset += constant; p.object.pointer != nil && size > 0 && (p.offset >= size || p.offset < 0) {
			within := (p.offset%size + size) % size
			p = place{object: p.object.pointer.at(number((p.offset - within) / size)), offset: within}
		}
		return p
	}
	if row := p.object; row.kind.isArray() && row.kind.size() == 0 && p.offset == 0 {
		// clang multiplies the subscript by the length of a row, where that is variable.
		if product := f.Def(index.Value); product != nil && product.Op == "mul" && row.pointer != nil {
			return place{object: row.pointer.at(n.spell(f, product.Operand(0).Value, depth))}
		}
	}
	element, by := n.part(p, kind), n.spell(f, index.Value, depth)
	switch {
	case element.pointer != nil:
		return place{object: element.pointer.at(by)}
	case element.array == nil:
		return place{object: Term{base: p.object.base, indexed: true}}
	case !element.index.Expr.Equal(zero):
		by = n.sum(f, *element.index, by)
	}
	return place{object: element.array.at(by)}
}

func number(value int64) Term { return Term{Expr: loop.Int(value)} }

// part returns the one part of an IR type that starts at the place.
func (n *Names) part(p place, kind string) Term {
	if parts := n.parts(p.object, p.offset, kind, 0); len(parts) == 1 {
		return parts[0]
	}
	return Term{base: p.object.base, indexed: p.object.indexed}
}

func (n *Names) parts(object Term, offset int64, kind string, depth int) []Term {
	switch {
	case depth > maxDepth || offset < 0:
	case offset == 0 && object.kind.is(n.lowered, kind):
		return []Term{object}
	case object.kind.isArray():
		element := object.kind.element()
		if size := max(element.size(), n.lowered.Size(element.lowered)); size > 0 {
			return n.parts(object.at(number(offset/size)), offset%size, kind, depth+1)
		}
	case object.kind.isRecord():
		var found []Term
		for _, m := range n.members(object.kind) {
			if size := m.kind.size(); m.offset <= offset && (offset < m.offset+size || size == 0) {
				found = append(found, n.parts(object.field(m), offset-m.offset, kind, depth+1)...)
			}
		}
		return found
	}
	return nil
}

// whole returns the largest object that starts at the place, for a use that has no type.
func (n *Names) whole(p place) Term {
	if p.kind == "" && p.offset == 0 {
		return p.object
	}
	return n.part(p, p.kind)
}

// partOfType returns the record of a given type that starts some bytes into an object.
// A first member has the address of its owner, so only the type tells `r.name` from `r`.
func (n *Names) partOfType(object Term, offset int64, wanted sourceType, depth int) (Term, bool) {
	switch {
	case depth > maxDepth || offset < 0 || !wanted.isRecord():
	case offset == 0 && object.kind.isRecord() && object.kind.node.ID == wanted.node.ID:
		return object, true
	case object.kind.isArray():
		if size := object.kind.element().size(); size > 0 {
			return n.partOfType(object.at(number(offset/size)), offset%size, wanted, depth+1)
		}
	case object.kind.isRecord():
		for _, m := range n.members(object.kind) {
			if t, found := n.partOfType(object.field(m), offset-m.offset, wanted, depth+1); found {
				return t, true
			}
		}
	}
	return Term{}, false
}
