package symbolic

import (
	"math"
	"math/big"
	"slices"
)

// A Prover shows that values are not negative, given others that are not. It
// gives up after a fixed amount of work, so "no" means "not shown".
type Prover struct {
	given    func() []Expr // Called when first needed.
	facts    []Expr        // Expanded.
	expanded map[*Symbol]Expr
	budget   int
}

// stepsPerProof cuts short the search for what is not true.
const stepsPerProof = 150

// NewProver starts from facts: values that are not negative. given may be nil.
func NewProver(given func() []Expr) *Prover {
	return &Prover{given: given, expanded: map[*Symbol]Expr{}}
}

// Holds reports whether e is shown not to be negative.
func (p *Prover) Holds(e Expr) bool {
	if r := e.Range(); r.Lo.Sign() >= 0 || r.Hi.Sign() < 0 {
		return r.Lo.Sign() >= 0
	}
	if given := p.given; given != nil {
		p.given = nil
		for _, fact := range given() {
			p.learn(fact)
		}
	}
	p.budget = stepsPerProof
	return p.prove(p.expand(e), nil)
}

// Meets reports whether all the assumptions are shown to be true.
func (p *Prover) Meets(assumptions ...Assumption) bool {
	return all(assumptions, func(a Assumption) bool {
		return p.Holds(a.Value.Sub(Big(a.Range.Lo))) && p.Holds(Big(a.Range.Hi).Sub(a.Value))
	})
}

func (p *Prover) learn(fact Expr) {
	if fact = p.expand(fact); fact.Range().Lo.Sign() < 0 && !slices.ContainsFunc(p.facts, fact.Equal) {
		p.facts = append(p.facts, fact)
	}
}

// expand puts definitions in place of symbols, and keeps their ranges as facts.
func (p *Prover) expand(e Expr) Expr {
	return e.rewrite(func(a *atom, args []Expr) Expr {
		switch {
		case a.op == fit:
			p.learnRange(args[0], a.bounds)
			return args[0]
		case a.symbol == nil:
			return a.with(args)
		}
		value, known := p.expanded[a.symbol]
		if known {
			return value
		}
		const maxSymbols = 200 // Generated code can chain thousands of assignments.
		value = a.expr()
		p.expanded[a.symbol] = value
		if len(p.expanded) < maxSymbols && len(a.symbol.Values()) == 1 {
			if defined := p.expand(a.symbol.Values()[0]); defined.Size() <= MaxSize {
				value, p.expanded[a.symbol] = defined, defined
				p.learnRange(defined, a.bounds)
			}
		}
		for _, fact := range a.symbol.Facts {
			p.learn(fact)
		}
		return value
	})
}

func (p *Prover) learnRange(e Expr, r Range) {
	if !r.Contains(e.Range()) {
		p.learn(e.Sub(Big(r.Lo)))
		p.learn(Big(r.Hi).Sub(e))
	}
}

// prove removes one term of the goal at a time, by putting a bound in its place. Each fact is used once on a path.
func (p *Prover) prove(goal Expr, used []int) bool {
	if r := goal.Range(); r.Lo.Sign() >= 0 || r.Hi.Sign() < 0 {
		return r.Lo.Sign() >= 0
	}
	if p.budget--; p.budget < 0 {
		return false
	}
	pivot := slices.MaxFunc(goal.terms, func(a, b term) int { return a.rank() - b.rank() })
	by := func(fact Expr) bool { return p.proveBy(goal, pivot, fact, used) }
	for i := len(p.facts) - 1; i >= 0; i-- {
		if !slices.Contains(used, i) && p.proveBy(goal, pivot, p.facts[i], append(slices.Clip(used), i)) {
			return true
		}
	}
	self := Expr{[]term{{one, pivot.factors, pivot.key}}}
	if len(pivot.factors) == 1 && p.proveByMeaning(pivot, used, by) {
		return true
	}
	if len(pivot.factors) > 1 && pivot.coefficient.Sign() > 0 &&
		all(pivot.factors, func(a *atom) bool { return p.prove(a.expr(), used) }) && by(self) {
		return true
	}
	r := self.Range()
	return by(self.Sub(Big(r.Lo))) || by(Big(r.Hi).Sub(self))
}

// rank orders the terms so that each goes before those that its bounds name.
func (t term) rank() int {
	rank := -1
	for _, a := range t.factors {
		if a.symbol == nil {
			return math.MaxInt32/2 + a.size
		}
		rank = max(rank, a.symbol.Rank)
	}
	return rank
}

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// proveBy subtracts as much of a fact from the goal as cancels the pivot.
func (p *Prover) proveBy(goal Expr, pivot term, fact Expr, used []int) bool {
	weight := fact.coefficient(pivot.key)
	if weight.Sign() != pivot.coefficient.Sign() {
		return false
	}
	weight = new(big.Int).Abs(weight)
	// An integer is not negative if it is above -1.
	scaled := goal.Plus(1).scale(weight).Plus(-1)
	return p.prove(scaled.Sub(fact.scale(new(big.Int).Abs(pivot.coefficient))), used)
}

func (p *Prover) proveByMeaning(pivot term, used []int, by func(Expr) bool) bool {
	a, rises := pivot.factors[0], pivot.coefficient.Sign() > 0
	self := a.expr()
	as := func(value Expr) bool { return by(self.Sub(value)) || by(value.Sub(self)) }
	switch a.op {
	case minimum, maximum:
		if rises == (a.op == maximum) {
			return slices.ContainsFunc(a.args, as)
		}
		return all(a.args, as)
	case wrap:
		// Wrapping lowers only what is too high, and raises only what is too low.
		if rises {
			return p.prove(Big(a.bounds.Hi).Sub(a.args[0]), used) && as(a.args[0])
		}
		return p.prove(a.args[0].Sub(Big(a.bounds.Lo)), used) && as(a.args[0])
	case floor, quotient:
		return p.proveByDivision(a, used, by)
	}
	values := a.symbol.Values()
	return len(values) > 1 && all(values, func(value Expr) bool { return as(p.expand(value)) })
}

func (p *Prover) proveByDivision(a *atom, used []int, by func(Expr) bool) bool {
	self, dividend, divisor := a.expr(), a.args[0], a.args[1]
	if a.op == quotient && !p.prove(divisor, used) {
		return false
	}
	if c, known := divisor.Constant(); known && c.Sign() > 0 {
		multiple, top := self.scale(c), dividend
		if a.op == quotient {
			top = Max(dividend, Expr{})
		}
		return by(top.Sub(multiple)) || by(multiple.Add(divisor).Plus(-1).Sub(dividend))
	}
	return by(self.Sub(Min(dividend, Expr{}))) || by(Max(dividend, Expr{}).Sub(self))
}

// Simplify drops what the facts make needless: wrapping, and the losers of a minimum or maximum.
func (p *Prover) Simplify(e Expr) Expr {
	return e.rewrite(func(a *atom, args []Expr) Expr {
		switch {
		case a.op == fit, a.op == wrap && p.Meets(Assumption{args[0], a.bounds}):
			return args[0]
		case a.op == minimum || a.op == maximum:
			args = contenders(a.op, args, p.Holds)
		case a.op == quotient && p.Holds(args[1]) && p.Holds(args[0]):
			return Floor(args[0], args[1])
		}
		return a.with(args)
	})
}
