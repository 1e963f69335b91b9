package tripcount

import (
	"math/big"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// A countdown is a test whose gap falls by the same amount in each
// iteration, provided that nothing wraps. That is then proven by induction.
type countdown struct {
	facts.Test
	start, fall symbolic.Expr
	counters    []facts.Counter
	atTest      []symbolic.Assumption   // What must not wrap in the test.
	atLatches   [][]symbolic.Assumption // And on the way to each latch.
}

func (n counting) countdown(t facts.Test) (e countdown, ok bool) {
	e.Relation = t.Relation
	e.Gap, e.atTest = t.Gap.Unwrap(n.Varies)
	carried, ok := n.carried(e.Gap)
	if !ok || t.Relation == facts.Zero {
		return e, false
	}
	e.atLatches = make([][]symbolic.Assumption, len(n.IR.Latches))
	for _, s := range carried {
		counter, counts := n.Counter(s)
		if !counts {
			return e, false
		}
		e.counters = append(e.counters, counter)
		for i, assumptions := range counter.AtLatches {
			e.atLatches[i] = append(e.atLatches[i], assumptions...)
		}
	}
	e.fall = e.Gap.Sub(e.Gap.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if i := slices.Index(carried, s); i >= 0 {
			return s.Expr().Add(e.counters[i].Step)
		}
		return s.Expr()
	})).Bare()
	if t.Relation == facts.Nonzero && facts.Resolved(e.fall).Range().Hi.Sign() < 0 {
		e.Gap, e.fall = e.Gap.Neg(), e.fall.Neg()
	}
	e.start = n.After(e.Gap, n.entry)
	return e, n.IsFixed(e.fall)
}

func (e countdown) cannotWrap() bool { return len(e.atTest)+len(slices.Concat(e.atLatches...)) == 0 }

// A certainty says how far a solution holds.
type certainty int

const (
	unsolved certainty = iota
	unlessItWraps
	proven
)

// solve returns how often a test passes. If alone, nothing else ends the loop.
func (n counting) solve(t facts.Test, exit *ir.Block, alone bool) (symbolic.Expr, certainty) {
	e, ok := n.countdown(t)
	// A test that cannot fail, such as i >= 0 on an unsigned i, is passed only by wrapping.
	if !ok || t.Relation == facts.Positive && t.Gap.Range().Lo.Sign() > 0 {
		return symbolic.Expr{}, unsolved
	}
	before, mayMiss := n.ProverAt(n.entry), false
	var passes, least symbolic.Expr // least is the lowest gap that the test can see.
	if t.Relation == facts.Nonzero {
		fall, known := facts.Resolved(e.fall).Constant()
		if !known || fall.Sign() <= 0 {
			return symbolic.Expr{}, unsolved
		}
		start := facts.Resolved(e.start)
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
			if !alone || len(e.counters) > 1 || before.Holds(fall.Neg()) || !n.MustFinish(n.IR) {
				return symbolic.Expr{}, unsolved
			}
			fall, mayMiss = symbolic.Max(fall, symbolic.Int(1)), !e.cannotWrap()
		}
		passes = symbolic.Floor(symbolic.Max(e.start, symbolic.Expr{}).Add(fall).Plus(-1), fall)
		least = symbolic.Min(e.start, fall.Neg().Plus(1))
	}
	directions, limits := n.directions(e, before)
	invariants := slices.Concat(directions, limits, []symbolic.Expr{e.Gap.Sub(least)})
	if mayMiss || !n.neverWraps(e, exit, invariants) && (!alone || !n.wrapsForever(e, before)) {
		return passes, unlessItWraps
	}
	for i, counter := range e.counters {
		counter.Facts = append(counter.Facts, directions[i])
	}
	return passes, proven
}

// directions returns, as facts, that each counter stays on one side of its start, and how far it can get.
func (n counting) directions(e countdown, before *symbolic.Prover) (directions, limits []symbolic.Expr) {
	for _, counter := range e.counters {
		moved, step := counter.Expr().Sub(n.After(counter.Expr(), n.entry)), facts.Resolved(counter.Step)
		if !before.Holds(step) {
			if moved, step = moved.Neg(), step.Neg(); !before.Holds(step) {
				moved = symbolic.Expr{}
			}
		}
		directions = append(directions, moved)
		if step.Size() == 0 {
			limits = append(limits, step.Mul(symbolic.Int(facts.MaxIterations)).Sub(moved))
		}
	}
	return directions, limits
}

func (n counting) neverWraps(e countdown, exit *ir.Block, invariants []symbolic.Expr) bool {
	if !n.ProverAt(exit, invariants...).Meets(e.atTest...) {
		return false
	}
	stayed := e.Gap.Plus(-1)
	if e.Relation == facts.Nonzero {
		stayed = e.Gap.Sub(e.fall)
	}
	for i, latch := range n.IR.Latches {
		if !n.ProverAt(latch, append(slices.Clip(invariants), stayed)...).Meets(e.atLatches[i]...) {
			return false
		}
	}
	return true
}

// wrapsForever reports that a counter which wrapped would never end the loop,
// in a loop that must end.
func (n counting) wrapsForever(e countdown, before *symbolic.Prover) bool {
	fall, known := facts.Resolved(e.fall).Constant()
	if e.Relation != facts.Positive || len(e.counters) != 1 || len(e.atTest) > 1 || !known || !n.hasSeenAll(e, fall) {
		return false
	}
	// A narrow counter that wraps is a common mistake, and its loop does hang.
	own, step := e.counters[0].Expr().Range(), facts.Resolved(e.counters[0].Step).Range().Lo
	if !own.Contains(symbolic.Unsigned(31)) || new(big.Int).Abs(step).Cmp(fall) != 0 {
		return false
	}
	for _, a := range slices.Concat(e.atTest, slices.Concat(e.atLatches...)) {
		if !a.Range.Equal(own) {
			return false
		}
	}
	for _, a := range e.atTest {
		if !n.IsFixed(a.Value.Sub(e.counters[0].Expr())) || !before.Meets(symbolic.Assumption{Value: n.After(a.Value, n.entry), Range: own}) {
			return false
		}
	}
	// The test must be one that can fail.
	return e.Gap.Range().Lo.Sign() <= 0 && n.MustFinish(n.IR)
}

// hasSeenAll reports that a counter meets no higher value after it has wrapped than before.
// That is so for a step that is a power of two, and from some starts for others, such as 3 and 48 from 0.
func (n counting) hasSeenAll(e countdown, step *big.Int) bool {
	if step.TrailingZeroBits() == uint(step.BitLen()-1) {
		return true
	}
	counter := e.counters[0].Expr()
	start, known := facts.Resolved(n.After(counter, n.entry)).Constant()
	if !known || len(e.atTest) > 0 || step.Sign() <= 0 || !facts.Resolved(e.counters[0].Step).Equal(symbolic.Big(step)) {
		return false
	}
	room := new(big.Int).Sub(counter.Range().Hi, start)
	return room.Mod(room, step).BitLen() <= int(step.TrailingZeroBits())
}
