package symbolic

import "sort"

// Plain returns an equal expression that Source can write: no wrapping, and
// no division of a negative value.
func (p *Prover) Plain(e Expr) (Expr, bool) {
	e = p.Simplify(e)
	for range MaxSize {
		a := p.obstacle(e)
		if a == nil {
			return e, true
		}
		if a.op == wrap || a.op == quotient && !p.Holds(a.args[1]) {
			break
		}
		// max(n / 2, 0) is max(n, 0) / 2: all quotients of negative values give what 0 gives.
		negative := NewProver(func() []Expr { return []Expr{a.expr().Neg()} })
		if !negative.Simplify(e).Equal(negative.Simplify(e.replace(a, Expr{}))) {
			break
		}
		e = p.Simplify(e.replace(a, Floor(Max(a.args[0], Expr{}), a.args[1])))
	}
	return Expr{}, false
}

func (e Expr) replace(old *atom, value Expr) Expr {
	return e.rewrite(func(a *atom, args []Expr) Expr {
		if a.key == old.key {
			return value
		}
		return a.with(args)
	})
}

// obstacle returns an innermost atom that is not plain, or nil.
func (p *Prover) obstacle(e Expr) *atom {
	for _, t := range e.terms {
		for _, a := range t.factors {
			for _, arg := range a.args {
				if inner := p.obstacle(arg); inner != nil {
					return inner
				}
			}
			if a.op == wrap || a.op == quotient || a.op == floor && !p.Holds(a.args[0]) {
				return a
			}
		}
	}
	return nil
}

// smallestType is the lowest limit that a type has. A bound that is only such a limit says nothing.
const smallestType = 127

// UpperBound returns a plain expression of usable symbols that is never less than e.
func (p *Prover) UpperBound(e Expr, usable func(*Symbol) bool) (Expr, bool) {
	if bound, ok := (bounder{p, usable}).sum(e, true); ok {
		return bound, true
	}
	// What n & ~3 leaves of n has a bound, though neither part has.
	most, ok := p.Greatest(e, smallestType-1)
	return Int(most), ok
}

// Greatest returns the least constant, from 0 to limit, that e is shown not to exceed.
func (p *Prover) Greatest(e Expr, limit int) (int64, bool) {
	fits := func(most int) bool { return p.Holds(Int(int64(most)).Sub(e)) }
	if !fits(limit) {
		return 0, false
	}
	return int64(sort.Search(limit, fits)), true
}

type bounder struct {
	*Prover
	usable func(*Symbol) bool
}

func (b bounder) sum(e Expr, upper bool) (Expr, bool) {
	var sum Expr
	for _, t := range e.terms {
		value, ok := b.Plain(Expr{[]term{t}})
		if !ok || !all(value.Symbols(), b.usable) {
			if len(t.factors) != 1 {
				return Expr{}, false
			}
			if value, ok = b.atom(t.factors[0], upper == (t.coefficient.Sign() > 0)); !ok {
				return Expr{}, false
			}
			value = value.scale(t.coefficient)
		}
		sum = sum.Add(value)
	}
	return sum, true
}

func (b bounder) atom(a *atom, upper bool) (Expr, bool) {
	switch a.op {
	case minimum, maximum:
		var bounds []Expr
		for _, arg := range a.args {
			if bound, ok := b.sum(arg, upper); ok {
				bounds = append(bounds, bound)
			}
		}
		if len(bounds) == len(a.args) || len(bounds) > 0 && upper == (a.op == minimum) {
			return extreme(a.op, bounds), true
		}
	case floor, quotient:
		if c, known := a.args[1].Constant(); upper && known && c.Sign() > 0 {
			bound, ok := b.sum(a.args[0], true)
			return Floor(Max(bound, Expr{}), a.args[1]), ok
		}
	case wrap:
		if upper && b.Holds(a.args[0].Sub(Big(a.bounds.Lo))) {
			return b.sum(a.args[0], true)
		}
	case fit:
		if bound, ok := b.sum(a.args[0], upper); ok {
			return bound, true
		}
	}
	if upper {
		return Big(a.bounds.Hi), a.bounds.Hi.IsInt64() && a.bounds.Hi.Int64() < smallestType
	}
	return Big(a.bounds.Lo), a.bounds.Lo.Sign() >= 0
}
