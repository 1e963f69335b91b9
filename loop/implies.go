package loop

import (
	"slices"

	"loopls/internal/lists"
)

// Implies reports whether conclusion holds whenever premise does. It knows && and ||, and
// comparisons that differ only by a constant. An unknown expression is a condition that always holds.
func Implies(premise, conclusion Expr) bool {
	switch {
	case conclusion.IsZero() || premise.Equal(conclusion):
		return true
	case conclusion.Op == OpAnd:
		return lists.All(conclusion.Operands, func(part Expr) bool { return Implies(premise, part) })
	case premise.Op == OpOr:
		return lists.All(premise.Operands, func(part Expr) bool { return Implies(part, conclusion) })
	case conclusion.Op == OpOr && slices.ContainsFunc(conclusion.Operands, func(part Expr) bool { return Implies(premise, part) }):
		return true
	case premise.Op == OpAnd:
		return slices.ContainsFunc(premise.Operands, func(part Expr) bool { return Implies(part, conclusion) })
	case premise.Op == OpNoWrap:
		return conclusion.Op == OpNoWrap // The operand is only one example of the accesses that it is about.
	}
	known, wanted := boundsOf(premise), boundsOf(conclusion)
	return len(wanted) > 0 && lists.All(wanted, func(w bound) bool {
		return slices.ContainsFunc(known, func(k bound) bool { return k.sameSides(w) && k.slack <= w.slack })
	})
}

// A bound says that low <= high + slack, among integers. An unknown side is 0.
type bound struct {
	low, high Expr
	slack     int
}

func (b bound) sameSides(other bound) bool { return b.low.Equal(other.low) && b.high.Equal(other.high) }

// boundsOf returns bounds that together mean the same as a comparison, and none for any other expression.
func boundsOf(e Expr) []bound {
	if len(e.Operands) != 2 {
		return nil
	}
	left, leftOffset := splitOffset(e.Operands[0])
	right, rightOffset := splitOffset(e.Operands[1])
	atMost, atLeast := bound{left, right, rightOffset - leftOffset}, bound{right, left, leftOffset - rightOffset}
	if e.Op == OpLess || e.Op == OpGreater {
		atMost.slack--
		atLeast.slack--
	}
	switch e.Op {
	case OpLess, OpLessOrEqual:
		return []bound{atMost}
	case OpGreater, OpGreaterOrEqual:
		return []bound{atLeast}
	case OpEqual:
		return []bound{atMost, atLeast}
	default:
		return nil
	}
}

// splitOffset takes `n + 3` apart into n and 3.
func splitOffset(e Expr) (rest Expr, offset int) {
	if value, ok := e.Int(); ok {
		return Expr{}, value
	}
	if e.Op != OpAdd && e.Op != OpSubtract {
		return e, 0
	}
	value, ok := e.Operands[1].Int()
	if !ok {
		return e, 0
	}
	if e.Op == OpSubtract {
		value = -value
	}
	return e.Operands[0], value
}

// HalvesALimit reports whether a guard allows at most half of what an earlier one did, as `n <= 256` after `n <= 65536`.
func HalvesALimit(was, is Expr) bool {
	limits := func(guard Expr) []bound { return slices.Concat(lists.Map(guard.Conditions(), boundsOf)...) }
	return slices.ContainsFunc(limits(was), func(old bound) bool {
		return slices.ContainsFunc(limits(is), func(now bound) bool {
			return old.sameSides(now) && old.slack > 1 && now.slack <= (old.slack+1)/2
		})
	})
}
