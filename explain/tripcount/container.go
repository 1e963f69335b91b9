package tripcount

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// containerTrip counts a range-for over a standard container whose iterators no change of size survives.
func (c *Counter) containerTrip(l *ir.Loop) (loop.Trip, bool) {
	isIterator := func(o ir.Operand) bool { return marks.RangeIterator.Starts(o.Value) }
	usesIterator := func(in *ir.Instruction) bool { return slices.ContainsFunc(in.Operands(), isIterator) }
	if !marks.ForCondition.Is(l.Header.Name) || !slices.ContainsFunc(l.Header.Instructions, usesIterator) {
		return unknown, false
	}
	binding := rangeBinding(l.Header)
	if binding == nil {
		return unknown, false
	}
	size := c.facts.Names.Size(l.Function(), binding.Operand(0).Value)
	if size.IsZero() {
		return unknown, false
	}
	if len(exits(l)) > 1 {
		return loop.Trip{Kind: loop.AtMost, Expr: size}, true
	}
	return loop.Trip{Kind: loop.Exact, Expr: size}, true
}

// rangeBinding returns the last store before a block to the hidden reference of a range-for.
func rangeBinding(header *ir.Block) *ir.Instruction {
	for b := header.Dominator(); b != nil; b = b.Dominator() {
		for _, in := range slices.Backward(b.Instructions) {
			if in.Op == "store" && marks.RangeObject.Starts(in.Pointer()) {
				return in
			}
		}
	}
	return nil
}
