package vector

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/loop"
)

// A relation is "gap test 0", where nothing wraps.
type relation struct {
	gap  symbolic.Expr
	test loop.Op
}

// A choice holds if one of its relations does.
type choice []relation

func atLeast(left, right symbolic.Expr) relation {
	return relation{left.Sub(right), loop.OpGreaterOrEqual}
}

// lowestTerms divides a relation by what its unknowns' coefficients have in common.
// An equation with no whole solution stays as it is.
func (r relation) lowestTerms() relation {
	unit, offset := r.gap.WithoutOffset().Unit(), r.gap.Offset()
	if unit == 0 || r.test != loop.OpGreaterOrEqual && offset%unit != 0 {
		return r
	}
	rest := (offset%unit + unit) % unit
	return relation{r.gap.WithoutOffset().Divide(unit).Plus((offset - rest) / unit), r.test}
}

// facts returns values that the relation shows not to be negative.
func (r relation) facts() []symbolic.Expr {
	switch r.test {
	case loop.OpEqual:
		return []symbolic.Expr{r.gap, r.gap.Neg()}
	case loop.OpGreaterOrEqual:
		return []symbolic.Expr{r.gap}
	default:
		return nil
	}
}

func (r relation) holds(given *symbolic.Prover) bool {
	if r.test == loop.OpNotEqual {
		return relation{r.gap, loop.OpEqual}.fails(given)
	}
	return given.Holds(r.gap) && (r.test != loop.OpEqual || given.Holds(r.gap.Neg()))
}

func (r relation) fails(given *symbolic.Prover) bool {
	if r.test == loop.OpNotEqual {
		return relation{r.gap, loop.OpEqual}.holds(given)
	}
	return given.Holds(r.gap.Neg().Plus(-1)) || r.test == loop.OpEqual && given.Holds(r.gap.Plus(-1))
}

// spellRelation writes a relation as a person would: with no negative term, and with `>` or `<`
// where that saves a constant. It is unknown if a value has no name, or holds one of the optimizer's masks.
func (p *planReader) spellRelation(r relation) loop.Expr {
	r = r.lowestTerms()
	op, offset := r.test, r.gap.Offset()
	left, right := r.gap.WithoutOffset().Signs()
	if left.IsZero() {
		left, right, offset = right, left, -offset
		if op == loop.OpGreaterOrEqual {
			op = loop.OpLessOrEqual
		}
	}
	switch {
	case op == loop.OpGreaterOrEqual && offset == -1:
		op, offset = loop.OpGreater, 0
	case op == loop.OpLessOrEqual && offset == 1:
		op, offset = loop.OpLess, 0
	}
	spelled := loop.Compose(op, p.spellNumber(left), p.spellNumber(right.Plus(-offset)))
	if hasWideConstant(spelled) {
		return loop.Expr{}
	}
	return spelled
}

func (p *planReader) spellNumber(n symbolic.Expr) loop.Expr {
	return n.Source(func(s *symbolic.Symbol) loop.Expr {
		return loop.FirstKnown(p.spellings[s], p.facts.Spell(s.Expr(), p.Names))
	})
}

func hasWideConstant(e loop.Expr) bool {
	n, isConstant := e.Int()
	return isConstant && (n >= wide || n <= -wide) || slices.ContainsFunc(e.Operands, hasWideConstant)
}
