package tripcount

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// containerTrip counts a range-for over a standard container whose iterators no change of size survives.
func (f *function) containerTrip(l *ir.Loop) (loop.Trip, bool) {
	isIterator := func(o ir.Operand) bool { return strings.HasPrefix(o.Value, "%__begin") }
	if label(l.Header) != "for.cond" || !slices.ContainsFunc(l.Header.Instructions, func(in *ir.Instruction) bool {
		return strings.Contains(in.Args, "%__begin") && slices.ContainsFunc(in.Operands(), isIterator)
	}) {
		return unknown, false
	}
	binding := rangeBinding(l.Header)
	if binding == nil {
		return unknown, false
	}
	size := f.names.Size(f.Function, binding.Operand(0).Value)
	if size.IsZero() {
		return unknown, false
	}
	if len(slices.DeleteFunc(l.Exiting(), func(b *ir.Block) bool { return !leaves(l, b) })) > 1 {
		return loop.Trip{Kind: loop.AtMost, Expr: size}, true
	}
	return loop.Trip{Kind: loop.Exact, Expr: size}, true
}

// rangeBinding returns the last store before a block to the hidden reference of a range-for.
func rangeBinding(header *ir.Block) *ir.Instruction {
	for b := header.Dominator(); b != nil; b = b.Dominator() {
		for _, in := range slices.Backward(b.Instructions) {
			if in.Op == "store" && strings.HasPrefix(in.Operand(1).Value, "%__range") {
				return in
			}
		}
	}
	return nil
}
