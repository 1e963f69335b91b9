package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// variable returns the source's name for what a header phi carries.
func (e *explainer) variable(phi *ir.Instruction) loop.Expr {
	if name := e.name(phi.Name); name.Known() {
		return name
	}
	if name := e.promotedFrom(phi); name.Known() {
		return name
	}
	c := e.cycle(phi)
	// Else it is the one carried variable that the source assigns on the line of a step.
	carry := facts.Recurrent
	if _, next := e.facts.Ends(phi); len(c.steps) == 0 {
		carry, c.steps = facts.Delayed, []*ir.Instruction{e.Function.Def(cmp.Or(next...))}
	}
	assigned := slices.DeleteFunc(e.carriedStores(carry), func(store *ir.Instruction) bool {
		return isFloat(store.Type()) != isFloat(phi.Type())
	})
	for _, step := range c.steps {
		at, _ := e.frame(step)
		var found []loop.Expr
		for _, store := range assigned {
			if place(store).Line == at.Line {
				found = append(found, e.Names.Access(store))
			}
			if place(store) == at {
				return e.Names.Access(store)
			}
		}
		if found = slices.CompactFunc(found, loop.Expr.Equal); len(found) == 1 {
			return found[0]
		}
	}
	if len(assigned) == 1 {
		return e.Names.Access(assigned[0])
	}
	return loop.Expr{}
}

// promotedFrom names the memory that held a phi's value before the optimizer put it in a register.
func (e *explainer) promotedFrom(phi *ir.Instruction) loop.Expr {
	// A phi is named after its variable's stack slot, and was inlined as often as its block.
	slot, _, _ := strings.Cut(phi.Name, ".")
	if e.Source != nil && slot != phi.Name && marks.Inlinings(phi.Name) == marks.Inlinings(phi.Block.Name) {
		for _, b := range e.Source.Function().Bindings() {
			if b.Address && strings.TrimSuffix(b.Value, marks.ParameterSlot) == slot {
				return e.Names.Local(e.Source.Function(), b.Variable)
			}
		}
	}
	start, _ := e.facts.Ends(phi)
	for _, value := range start {
		in := e.Function.Def(value)
		if in != nil && in.Op == "phi" {
			// The remainder of an unrolled loop starts where that did, or where it stopped.
			promoted := slices.IndexFunc(in.Operands(), func(o ir.Operand) bool { return marks.Promoted.On(o.Value) })
			in = e.Function.Def(operand(in, max(0, promoted)))
		}
		if in != nil && in.Op == "load" && marks.Promoted.On(in.Name) {
			return e.spell(in)
		}
	}
	return loop.Expr{}
}

// carriedStores returns the lowered loop's assignments that a later iteration
// may read: those to variables with this kind of carry, and those to one place in memory.
func (e *explainer) carriedStores(carry facts.Carry) (stores []*ir.Instruction) {
	e.askSource(func(source *facts.Loop) {
		for in := range e.Source.Instructions() {
			if in.Op != "store" {
				continue
			}
			if a, inMemory := source.Access(in); inMemory && a.IsUniform() || !inMemory && source.Carry(in.Pointer()) == carry {
				stores = append(stores, in)
			}
		}
	})
	return stores
}
