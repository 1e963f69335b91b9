package tripcount

import (
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A loop whose iterations OpenMP shares among threads runs between bounds that only the
// runtime knows. Its count over all threads follows from what clang lowers around it:
//
//	%div = sdiv i32 %span, 3                   ; the source's step
//	%last = sub nsw i32 %div, 1                ; under `collapse`, of a product with a factor for each loop
//	%cmp = icmp slt i32 0, %n                  ; the source's test on the first value, for each loop
//	br i1 %cmp, label %omp.precond.then, ...
//	store i32 %last, ptr %.omp.ub              ; the number of the last iteration

// isShared reports a loop whose bounds come from OpenMP's runtime. That of a plain `omp simd` has none.
func isShared(l *ir.Loop) bool {
	return marks.OpenMPCondition.Starts(l.Header.Name) && lastIteration(l) != nil
}

// skipsCorners reports a collapsed nest that is no rectangle. clang's loop runs over the rectangle around it.
func skipsCorners(l *ir.Loop) bool {
	return slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool { return b.Loop == l && marks.OpenMPInNest.Starts(b.Name) })
}

// lastIteration returns the first store of the upper bound that is handed to the runtime, or nil.
func lastIteration(l *ir.Loop) (first *ir.Instruction) {
	bound := ""
	for _, in := range l.Header.Instructions {
		if in.Op == "load" && marks.OpenMPUpperBounds.Starts(in.Pointer()) {
			bound = in.Pointer()
		}
	}
	for b := l.Header.Dominator(); b != nil && bound != ""; b = b.Dominator() {
		for _, in := range slices.Backward(b.Instructions) {
			if in.Op == "store" && in.Pointer() == bound {
				first = in
			}
		}
	}
	return first
}

func (c *Counter) sharedTrip(l *ir.Loop) loop.Trip {
	last, constant := lastIteration(l).Operand(0).Int()
	if !constant {
		last, constant = c.lastOfTasks(l)
	}
	trip := loop.Trip{Kind: loop.Exact, Expr: loop.Int(max(last+1, 0))}
	if !constant {
		trip = c.fromPrecondition(l)
	}
	trip.Shared = true
	return trip
}

// lastOfTasks returns the last iteration of a `taskloop`, if that is a constant. Only the function that starts the tasks has it.
func (c *Counter) lastOfTasks(l *ir.Loop) (last int64, constant bool) {
	const upperBound = 5 // Of the runtime's parameters.
	var lasts []ir.Operand
	for _, element := range l.Metadata().Elements() {
		directive := element.Location()
		if directive == nil {
			continue
		}
		for _, call := range c.facts.Names.Calls(directive.Position) {
			if marks.StartsTasks.Starts(call.Callee()) {
				lasts = append(lasts, storedIn(call.Block.Function, call.Operand(upperBound).Value))
			}
		}
		break
	}
	// A template has a call for each instance.
	if lasts = slices.CompactFunc(lasts, func(a, b ir.Operand) bool { return a.Value == b.Value }); len(lasts) != 1 {
		return 0, false
	}
	return lasts[0].Int()
}

// storedIn returns the value of the only store through a pointer, or the zero operand.
func storedIn(f *ir.Function, pointer string) ir.Operand {
	stores := lists.Filter(f.Users(pointer), func(in *ir.Instruction) bool { return in.Op == "store" && in.Pointer() == pointer })
	if len(stores) != 1 {
		return ir.Operand{}
	}
	return stores[0].Operand(0)
}
