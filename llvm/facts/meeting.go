package facts

import (
	"iter"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// A Meeting is a certain dependence, with its witness: a second access reaches,
// Distance iterations later, what the first reached in Iteration. Iterations count from 0.
type Meeting struct{ Iteration, Distance int64 }

// triedIterations is how far a witness is looked for. It covers the periods of `i % k` and `i & k` that people write.
const triedIterations = 256

// Meetings yields the iterations in which two accesses are sure to meet at a distance below limit, if the loop
// runs that far. It knows steps that differ, as in v[i] += v[5], and conditions that the counter alone decides,
// as `if (i & 1)`. Where data or an argument decides whether they meet, it yields nothing.
func (l *Loop) Meetings(first, second Access, limit int64) iter.Seq[Meeting] {
	return func(yield func(Meeting) bool) {
		gap, isConstant := second.Start.Sub(first.Start).Int64()
		firstStep, firstSteady := first.Step.Int64()
		secondStep, secondSteady := second.Step.Int64()
		if !isConstant || !firstSteady || !secondSteady || !first.IsRegular() || !second.IsRegular() {
			return
		}
		// The order in which the module's own exact reading makes its symbols decides how counts are written.
		exact := New(l.module.IR).Function(l.IR.Function()).Loop(l.IR)
		flow := controlFlow{Loop: exact, branches: map[*ir.Block]branch{}}
		closing := firstStep - secondStep
		for distance := range limit {
			start := gap + secondStep*distance
			from, to := int64(0), int64(triedIterations)
			if closing != 0 {
				from, to = max(start/closing-1, 0), start/closing+2
			} else if !bytesOverlap(start, first, second) {
				continue
			}
			for i := from; i < to; i++ {
				meets := bytesOverlap(start-closing*i, first, second) && flow.runs(first.Block, i) && flow.runs(second.Block, i+distance)
				if meets && !yield(Meeting{i, distance}) {
					return
				}
			}
		}
	}
}

// controlFlow follows the branches of a loop, in its exact reading, through single iterations.
type controlFlow struct {
	*Loop
	branches map[*ir.Block]branch
}

// A branch has the tests for going to a block's first successor, in terms of the iteration.
type branch struct {
	tests []Test
	whole bool
}

// runs reports whether an iteration is sure to get to a block. An exit that the counter does not decide is taken to stay shut.
func (f controlFlow) runs(target *ir.Block, iteration int64) bool {
	seen := map[*ir.Block]bool{}
	var leadsThere func(b *ir.Block) bool
	leadsThere = func(b *ir.Block) bool {
		if b == target || seen[b] {
			return b == target || b != f.IR.Header
		}
		seen[b] = true
		if next := f.taken(b, iteration); next != nil {
			return f.contains(next) && leadsThere(next)
		}
		return all(b.Succs, func(next *ir.Block) bool { return !f.contains(next) || leadsThere(next) })
	}
	return leadsThere(f.IR.Header)
}

// taken returns where a block goes in an iteration, or nil if more than the counter decides that.
func (f controlFlow) taken(b *ir.Block, iteration int64) *ir.Block {
	if len(b.Succs) != 2 {
		return nil
	}
	first, known := f.branches[b]
	if !known {
		first.tests, first.whole = f.Edge(b, b.Succs[0])
		for i, t := range first.tests {
			first.tests[i].Gap = Resolved(f.evolve(t.Gap))
		}
		f.branches[b] = first
	}
	decided := first.whole
	for _, t := range first.tests {
		sign, isConstant := f.signAt(t.Gap, iteration)
		// A loop that ends on `i != 8` does not go on at 9.
		if atStart, _ := f.signAt(t.Gap, 0); !all(b.Succs, f.contains) && t.Relation != Positive && sign == -atStart {
			sign = 0
		}
		passes := []bool{Positive: sign > 0, Nonzero: sign != 0, Zero: sign == 0}[t.Relation]
		if isConstant && !passes {
			return b.Succs[1]
		}
		decided = decided && isConstant
	}
	if decided {
		return b.Succs[0]
	}
	return nil
}

func (f controlFlow) signAt(e symbolic.Expr, iteration int64) (sign int, isConstant bool) {
	value, isConstant := e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if s == f.iteration {
			return symbolic.Int(iteration)
		}
		return s.Expr()
	}).Constant()
	return value.Sign(), isConstant
}
