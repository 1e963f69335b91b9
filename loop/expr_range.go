package loop

import (
	"math"
	"slices"
)

// A Binding gives a value to a name, or to any other part of an expression.
type Binding struct {
	Expr  Expr
	Value int
}

// Most returns the greatest value that a trip count can have, if its form or the bindings limit it.
func (e Expr) Most(given ...Binding) (most int, bounded bool) {
	const largest = 1 << 53 // Up to here the arithmetic is exact.
	hi := e.interval(given).hi
	if !(math.Abs(hi) < largest) {
		return 0, false
	}
	return int(hi), true
}

// An interval has floating-point ends so that they can be infinite.
type interval struct{ lo, hi float64 }

var unbounded = interval{math.Inf(-1), math.Inf(1)}

func (e Expr) interval(given []Binding) interval {
	value, isConstant := e.Int()
	if i := slices.IndexFunc(given, func(b Binding) bool { return b.Expr.Equal(e) }); i >= 0 {
		value, isConstant = given[i].Value, true
	}
	switch {
	case isConstant:
		return interval{float64(value), float64(value)}
	case e.Op == OpCall:
		return e.extremum(given)
	case e.Op == OpNegate:
		a := e.Operands[0].interval(given)
		return interval{-a.hi, -a.lo}
	case len(e.Operands) != 2:
		return unbounded
	}
	a, b := e.Operands[0].interval(given), e.Operands[1].interval(given)
	switch {
	case e.Op == OpAdd:
		return interval{a.lo + b.lo, a.hi + b.hi}
	case e.Op == OpSubtract:
		return interval{a.lo - b.hi, a.hi - b.lo}
	case e.Op == OpMultiply && a.lo > 0 && b.lo > 0:
		return interval{a.lo * b.lo, a.hi * b.hi}
	case e.Op == OpMultiply && a.lo == a.hi && a.lo > 0:
		return interval{a.lo * b.lo, a.lo * b.hi}
	case e.Op == OpDivide:
		return interval{0, math.Floor(a.hi / max(b.lo, 1))} // A count divides no negative value.
	}
	return unbounded
}

func (e Expr) extremum(given []Binding) interval {
	pick := map[string]func(a, b float64) float64{"min": math.Min, "max": math.Max}[e.Operands[0].Text]
	if pick == nil || e.Operands[0].Op != OpName || len(e.Operands) < 3 {
		return unbounded
	}
	all := e.Operands[1].interval(given)
	for _, argument := range e.Operands[2:] {
		next := argument.interval(given)
		all = interval{pick(all.lo, next.lo), pick(all.hi, next.hi)}
	}
	return all
}

// Greatest returns a count that the loop never exceeds, if one is known.
func (t Trip) Greatest() (most int, bounded bool) {
	most, bounded = t.Expr.Most()
	if t.Most > 0 && (!bounded || t.Most < most) {
		return t.Most, true
	}
	return most, bounded
}
