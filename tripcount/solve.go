package tripcount

import (
	"math/big"
	"slices"

	"loopls/ir"
	"loopls/tripcount/symbolic"
)

// An evolution is a test whose gap falls by the same amount in each
// iteration, provided that nothing wraps. That is then proven by induction.
type evolution struct {
	test
	start, fall symbolic.Expr
	counters    []*symbolic.Symbol
	steps       []symbolic.Expr         // Of each counter.
	atTest      []symbolic.Assumption   // What must not wrap in the test.
	atLatches   [][]symbolic.Assumption // And on the way to each latch.
}

func (n nest) evolve(t test) (e evolution, ok bool) {
	e.relation = t.relation
	e.gap, e.atTest = t.gap.Unwrap(n.varies)
	if e.counters, ok = n.counters(e.gap); !ok || t.relation == isZero {
		return e, false
	}
	e.atLatches = make([][]symbolic.Assumption, len(n.loop.Latches))
	for i, counter := range e.counters {
		for j, latch := range n.loop.Latches {
			next, assumptions := n.after(counter.Expr(), latch).Unwrap(n.varies)
			step := next.Sub(counter.Expr())
			if j == 0 {
				e.steps = append(e.steps, step)
			}
			if !n.fixed(step) || !step.Equal(e.steps[i]) {
				return e, false
			}
			e.atLatches[j] = append(e.atLatches[j], assumptions...)
		}
	}
	e.fall = e.gap.Sub(e.gap.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if i := slices.Index(e.counters, s); i >= 0 {
			return s.Expr().Add(e.steps[i])
		}
		return s.Expr()
	})).Bare()
	if t.relation == nonzero && exact(e.fall).Range().Hi.Sign() < 0 {
		e.gap, e.fall = e.gap.Neg(), e.fall.Neg()
	}
	e.start = n.after(e.gap, n.entry)
	return e, n.fixed(e.fall)
}

func (e evolution) cannotWrap() bool { return len(e.atTest)+len(slices.Concat(e.atLatches...)) == 0 }

// solve returns how often a test passes. If alone, nothing else ends the loop.
func (n nest) solve(t test, exit *ir.Block, alone bool) (symbolic.Expr, bool) {
	e, ok := n.evolve(t)
	if !ok {
		return symbolic.Expr{}, false
	}
	before := n.proverAt(n.entry)
	var passes, least symbolic.Expr // least is the lowest gap that the test can see.
	if t.relation == nonzero {
		fall, known := exact(e.fall).Constant()
		if !known || fall.Sign() <= 0 {
			return symbolic.Expr{}, false
		}
		start := exact(e.start)
		hits := start.Divisible(fall) && before.Holds(e.start)
		// A counter that misses its end overflows, which is undefined unless it is unsigned.
		mustHit := alone && e.cannotWrap() && start.Size() > 0 && start.Range().Hi.Sign() >= 0
		if !hits && !mustHit {
			return symbolic.Expr{}, false
		}
		if passes = e.start; fall.BitLen() > 1 {
			passes = symbolic.Floor(symbolic.Max(e.start, symbolic.Expr{}), symbolic.Big(fall))
		}
	} else {
		fall := e.fall
		if !before.Holds(fall.Plus(-1)) {
			// Without progress it would never end, so then it does not start.
			if !alone || !e.cannotWrap() || len(e.counters) > 1 || before.Holds(fall.Neg()) || !n.mustFinish(n.loop) {
				return symbolic.Expr{}, false
			}
			fall = symbolic.Max(fall, symbolic.Int(1))
		}
		passes = symbolic.Floor(symbolic.Max(e.start, symbolic.Expr{}).Add(fall).Plus(-1), fall)
		least = symbolic.Min(e.start, fall.Neg().Plus(1))
	}
	directions, limits := n.directions(e, before)
	invariants := slices.Concat(directions, limits, []symbolic.Expr{e.gap.Sub(least)})
	if !n.neverWraps(e, exit, invariants) && (!alone || !n.wrapsForever(e, before)) {
		return symbolic.Expr{}, false
	}
	for i, counter := range e.counters {
		counter.Facts = append(counter.Facts, directions[i])
	}
	return passes, true
}

// maxIterations is more than any loop runs for: at one a nanosecond it takes nine years.
const maxIterations = 1 << 58

// directions returns, as facts, that each counter stays on one side of its start, and how far it can get.
func (n nest) directions(e evolution, before *symbolic.Prover) (directions, limits []symbolic.Expr) {
	for i, counter := range e.counters {
		moved, step := counter.Expr().Sub(n.after(counter.Expr(), n.entry)), exact(e.steps[i])
		if !before.Holds(step) {
			if moved, step = moved.Neg(), step.Neg(); !before.Holds(step) {
				moved = symbolic.Expr{}
			}
		}
		directions = append(directions, moved)
		if step.Size() == 0 {
			limits = append(limits, step.Mul(symbolic.Int(maxIterations)).Sub(moved))
		}
	}
	return directions, limits
}

func (n nest) neverWraps(e evolution, exit *ir.Block, invariants []symbolic.Expr) bool {
	if !meets(n.proverAt(exit, invariants...), e.atTest) {
		return false
	}
	stayed := e.gap.Plus(-1)
	if e.relation == nonzero {
		stayed = e.gap.Sub(e.fall)
	}
	for i, latch := range n.loop.Latches {
		if !meets(n.proverAt(latch, append(slices.Clip(invariants), stayed)...), e.atLatches[i]) {
			return false
		}
	}
	return true
}

func meets(p *symbolic.Prover, assumptions []symbolic.Assumption) bool {
	return !slices.ContainsFunc(assumptions, func(a symbolic.Assumption) bool { return !p.Meets(a) })
}

// wrapsForever reports that a counter which wrapped would never end the loop,
// in a loop that must end. With a step that is a power of two, it would meet the same values again.
func (n nest) wrapsForever(e evolution, before *symbolic.Prover) bool {
	fall, known := exact(e.fall).Constant()
	if e.relation != positive || len(e.counters) != 1 || len(e.atTest) > 1 || !known || fall.TrailingZeroBits() != uint(fall.BitLen()-1) {
		return false
	}
	// A narrow counter that wraps is a common mistake, and its loop does hang.
	own, step := e.counters[0].Expr().Range(), exact(e.steps[0]).Range().Lo
	if !own.Contains(symbolic.Unsigned(31)) || new(big.Int).Abs(step).Cmp(fall) != 0 {
		return false
	}
	for _, a := range slices.Concat(e.atTest, slices.Concat(e.atLatches...)) {
		if !a.Range.Equal(own) {
			return false
		}
	}
	for _, a := range e.atTest {
		if !n.fixed(a.Value.Sub(e.counters[0].Expr())) || !before.Meets(symbolic.Assumption{Value: n.after(a.Value, n.entry), Range: own}) {
			return false
		}
	}
	// The test must be one that can fail.
	return e.gap.Range().Lo.Sign() <= 0 && n.mustFinish(n.loop)
}
