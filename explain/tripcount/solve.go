package tripcount

import (
	"math/big"
	"slices"

	"loopls/explain/tripcount/symbolic"
	"loopls/llvm/ir"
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

// A certainty says how far a solution holds.
type certainty int

const (
	unsolved certainty = iota
	unlessItWraps
	proven
)

// solve returns how often a test passes. If alone, nothing else ends the loop.
func (n nest) solve(t test, exit *ir.Block, alone bool) (symbolic.Expr, certainty) {
	e, ok := n.evolve(t)
	// A test that cannot fail, such as i >= 0 on an unsigned i, is passed only by wrapping.
	if !ok || t.relation == positive && t.gap.Range().Lo.Sign() > 0 {
		return symbolic.Expr{}, unsolved
	}
	before, mayMiss := n.proverAt(n.entry), false
	var passes, least symbolic.Expr // least is the lowest gap that the test can see.
	if t.relation == nonzero {
		fall, known := exact(e.fall).Constant()
		if !known || fall.Sign() <= 0 {
			return symbolic.Expr{}, unsolved
		}
		start := exact(e.start)
		hits := start.Divisible(fall) && before.Holds(e.start)
		// A counter that misses its end overflows, which is undefined unless it is unsigned.
		mustHit := alone && start.Size() > 0 && start.Range().Hi.Sign() >= 0
		if !hits && !mustHit {
			return symbolic.Expr{}, unsolved
		}
		mayMiss = !hits && !e.cannotWrap()
		if passes = e.start; fall.BitLen() > 1 {
			passes = symbolic.Floor(symbolic.Max(e.start, symbolic.Expr{}), symbolic.Big(fall))
		}
	} else {
		fall := e.fall
		if !before.Holds(fall.Plus(-1)) {
			// Without progress it would never end, so then it does not start.
			if !alone || len(e.counters) > 1 || before.Holds(fall.Neg()) || !n.mustFinish(n.loop) {
				return symbolic.Expr{}, unsolved
			}
			fall, mayMiss = symbolic.Max(fall, symbolic.Int(1)), !e.cannotWrap()
		}
		passes = symbolic.Floor(symbolic.Max(e.start, symbolic.Expr{}).Add(fall).Plus(-1), fall)
		least = symbolic.Min(e.start, fall.Neg().Plus(1))
	}
	directions, limits := n.directions(e, before)
	invariants := slices.Concat(directions, limits, []symbolic.Expr{e.gap.Sub(least)})
	if mayMiss || !n.neverWraps(e, exit, invariants) && (!alone || !n.wrapsForever(e, before)) {
		return passes, unlessItWraps
	}
	for i, counter := range e.counters {
		counter.Facts = append(counter.Facts, directions[i])
	}
	return passes, proven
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
// in a loop that must end.
func (n nest) wrapsForever(e evolution, before *symbolic.Prover) bool {
	fall, known := exact(e.fall).Constant()
	if e.relation != positive || len(e.counters) != 1 || len(e.atTest) > 1 || !known || !n.hasSeenAll(e, fall) {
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

// hasSeenAll reports that a counter meets no higher value after it has wrapped than before.
// That is so for a step that is a power of two, and from some starts for others, such as 3 and 48 from 0.
func (n nest) hasSeenAll(e evolution, step *big.Int) bool {
	if step.TrailingZeroBits() == uint(step.BitLen()-1) {
		return true
	}
	counter := e.counters[0].Expr()
	start, known := exact(n.after(counter, n.entry)).Constant()
	if !known || len(e.atTest) > 0 || step.Sign() <= 0 || !exact(e.steps[0]).Equal(symbolic.Big(step)) {
		return false
	}
	room := new(big.Int).Sub(counter.Range().Hi, start)
	return room.Mod(room, step).BitLen() <= int(step.TrailingZeroBits())
}
