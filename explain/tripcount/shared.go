package tripcount

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A loop whose iterations OpenMP shares among threads runs between bounds that only the
// runtime knows. Its count over all threads follows from what clang lowers around it:
//
//	%cmp = icmp slt i32 0, %n                  ; the source's test, on the first value
//	br i1 %cmp, label %omp.precond.then, ...
//	store i32 %last, ptr %.omp.ub              ; the number of the last iteration
//	...
//	%mul = mul nsw i32 %iv, 3                  ; in the body: the source's step

// isShared reports a loop whose bounds come from OpenMP's runtime. That of a plain `omp simd` has none.
func isShared(l *ir.Loop) bool {
	return marks.OpenMPCondition.Starts(l.Header.Name) && lastIteration(l) != nil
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
	var trip loop.Trip
	if last, constant := lastIteration(l).Operand(0).Int(); constant {
		trip = loop.Trip{Kind: loop.Exact, Expr: loop.Int(max(last+1, 0))}
	} else {
		trip = c.fromPrecondition(l)
	}
	trip.Shared = true
	return trip
}

// fromPrecondition names the values as they are at the precondition. Later, other threads may have changed them.
func (c *Counter) fromPrecondition(l *ir.Loop) loop.Trip {
	entered := l.Header
	for entered != nil && !marks.OpenMPEntered.Starts(entered.Name) {
		entered = entered.Dominator()
	}
	step, constant := sourceStep(l)
	if entered == nil || len(entered.Preds) != 1 || !constant {
		return unknown
	}
	n := counting{Loop: c.facts.Function(l.Function()).Loop(l), counter: c, entry: entered.Preds[0]}
	compare := l.Function().Def(n.entry.Terminator().Operand(0).Value)
	tests, whole := n.Edge(n.entry, entered)
	if compare == nil || compare.Type() == "ptr" || !whole || len(tests) != 1 || tests[0].Relation != facts.Positive {
		return unknown
	}
	gap := symbolic.Max(tests[0].Gap, symbolic.Expr{})
	return n.write(&count{limits: []symbolic.Expr{symbolic.Floor(gap.Plus(step-1), symbolic.Int(step))}, exact: true})
}

// sourceStep returns the size of the step by which the body makes the source's counter of OpenMP's own.
func sourceStep(l *ir.Loop) (int64, bool) {
	for _, in := range l.Header.Succs[0].Instructions {
		if in.Op == "mul" {
			step, constant := in.Operand(1).Int()
			// After `collapse`, a division comes first.
			counter := l.Function().Def(in.Operand(0).Value)
			return max(step, -step), constant && step != 0 && counter != nil && counter.Op == "load"
		}
	}
	return 0, false
}
