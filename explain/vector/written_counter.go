package vector

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/loop"
)

// CounterFits returns the condition under which a counter of less than 32 bits meets its bound before it wraps, as `n <= 255`,
// and the greatest count that this allows, or 0. A wider counter gets none: as in clang's plans, its check stops no real loop.
func (w *Written) CounterFits() (guard loop.Expr, maxTrip int) {
	if w == nil {
		return guard, 0
	}
	for _, t := range w.exitTests() {
		for side := range 2 * count(t.Op == "icmp") {
			if c, found := w.narrowCounter(operand(t.Instruction, side)); found {
				return w.limitOfBound(t, side, c)
			}
		}
	}
	return guard, 0
}

// A narrowCounter is a counter of less than 32 bits.
type narrowCounter struct {
	start symbolic.Expr
	step  int64 // 0 if it is no constant.
	top   int64 // The greatest value of its type.
}

// narrowCounter returns the counter of which a value is the widened form.
func (w *Written) narrowCounter(value string) (c narrowCounter, found bool) {
	const intBits = 32
	e := w.e
	isWidening := func(in *ir.Instruction) bool { return in != nil && (in.Op == "zext" || in.Op == "sext") }
	widening := e.facts.Inside(value)
	for isWidening(widening) && isWidening(e.facts.Inside(operand(widening, 0))) {
		widening = e.facts.Inside(operand(widening, 0))
	}
	if !isWidening(widening) || keptBits(widening) >= intBits || len(e.Loop.Entries()) != 1 {
		return c, false
	}
	// The nominal reading does not follow narrow arithmetic.
	exact := e.facts.Loop(e.Loop)
	tested, _ := exact.Open(exact.Of(widening.Name)).Unwrap(exact.Varies)
	for _, s := range tested.Symbols() {
		if counter, counts := exact.Counter(s); counts {
			c.start = facts.Resolved(exact.After(tested, e.Loop.Entries()[0]))
			c.step, _ = facts.Resolved(counter.Step).Int64()
			c.top = 1<<(keptBits(widening)-count(widening.Op == "sext")) - 1
			return c, true
		}
	}
	return c, false
}

// limitOfBound mirrors assert_no_overflow_lt in GCC's tree-ssa-loop-niter.cc, for a counter that rises. side is the counter's operand.
func (w *Written) limitOfBound(t test, side int, c narrowCounter) (guard loop.Expr, maxTrip int) {
	e, step := w.e, c.step
	var bound loop.Expr
	if in := e.Function.Def(operand(t.Instruction, 1-side)); in != nil {
		bound = e.Names.Expr(in)
	}
	staysIfTrue := operand(t.branch, 0) == t.Name && e.Loop.Contains(t.branch.Block.Succs[0])
	below, notAbove := []string{"slt", "ult"}, []string{"sle", "ule"}
	if staysIfTrue == (side == 1) {
		below, notAbove = []string{"sgt", "ugt"}, []string{"sge", "uge"}
	}
	if !staysIfTrue { // It leaves on `i >= n` where it would stay on `i < n`.
		below, notAbove = notAbove, below
	}
	inclusive := slices.Contains(notAbove, t.Predicate())
	isPlain := operand(t.branch, 0) == t.Name && (inclusive || slices.Contains(below, t.Predicate()) || t.Predicate() == "ne" && step == 1)
	if step <= 0 || !isPlain || !bound.Known() {
		return loop.Compose(loop.OpNoWrap), 0
	}
	// last is the greatest value that the counter is sure to take.
	last := c.top - step + 1
	if start, known := c.start.Int64(); known {
		last = c.top - (c.top-start)%step
		maxTrip = int((last - start) / step)
	}
	return loop.Compose(loop.OpLessOrEqual, bound, loop.Int(last-int64(count(inclusive)))), maxTrip
}
