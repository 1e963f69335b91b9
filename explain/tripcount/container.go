package tripcount

import (
	"slices"
	"strings"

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

// walkedSequence returns the size of the container that a loop under an OpenMP directive walks from `begin()` to `end()`.
func (c *Counter) walkedSequence(p precondition) loop.Expr {
	f, difference := p.entered.Function, distance(p.quotients[0])
	singleSteps := len(p.quotients) == 1 && p.constant == 1 && p.quotients[0].Operand(1).Value == "1"
	if !singleSteps || difference == nil || !calls(difference, "operator-") || len(difference.Operands()) != 2 {
		return loop.Expr{}
	}
	sizeAt := func(iterator ir.Operand, methods ...string) loop.Expr {
		call := f.Def(heldBy(f, settled(f, iterator.Value)))
		if call == nil || !calls(call, methods...) {
			return loop.Expr{}
		}
		return c.facts.Names.Size(f, settled(f, call.Operand(0).Value))
	}
	size := sizeAt(difference.Operand(0), "end", "cend")
	// clang adds 1 to the distance for `<=`.
	if !size.Equal(sizeAt(difference.Operand(1), "begin", "cbegin")) || !calls(f.Def(p.tests[0].Terminator().Operand(0).Value), "operator<", "operator!=") {
		return loop.Expr{}
	}
	return size
}

func calls(in *ir.Instruction, names ...string) bool {
	if in == nil || !in.IsCall() {
		return false
	}
	callee := in.Block.Function.Module.Function(in.Callee())
	return callee != nil && callee.Subprogram != nil && slices.ContainsFunc(names, func(name string) bool {
		rest, starts := strings.CutPrefix(callee.Subprogram.Name, name)
		return starts && (rest == "" || rest[0] == '<' || rest[0] == ' ')
	})
}

// settled looks through a load of one of the slots that clang sets once, before the loop.
func settled(f *ir.Function, value string) string {
	if in := f.Def(value); in != nil && in.Op == "load" && (marks.OpenMPCaptured.Starts(in.Pointer()) || marks.RangeObject.Starts(in.Pointer())) {
		return storedIn(f, in.Pointer()).Value
	}
	return value
}

// heldBy returns the value of an iterator that is one pointer, if its slot is clang's own and so changes no more.
func heldBy(f *ir.Function, slot string) string {
	if !marks.BoundSlots.Starts(slot) {
		return ""
	}
	for _, member := range f.Users(slot) {
		if member.Op == "getelementptr" {
			return storedIn(f, member.Name).Value
		}
	}
	return ""
}
