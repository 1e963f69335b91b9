package tripcount

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// A count is how often a loop's body starts, in the values at its entry.
type count struct {
	limits []symbolic.Expr // It starts no more often than any of these says.
	exact  bool            // It starts as often as the least of them says.

	// Limits that the counter can miss only by wrapping. If nearlyExact, they make the count exact where it does not.
	unproven    []symbolic.Expr
	nearlyExact bool
}

// A counting is the work on one loop, which has a single entry.
type counting struct {
	*facts.Loop
	counter *Counter
	entry   *ir.Block
	exits   []*ir.Block
}

func (c *Counter) start(l *ir.Loop) (n counting, ok bool) {
	f := c.facts.Function(l.Function())
	entries := f.ForwardPreds(l.Header)
	if len(entries) != 1 {
		return n, false
	}
	return counting{f.Loop(l), c, entries[0], exits(l)}, true
}

func (c *Counter) count(l *ir.Loop) *count {
	if known := c.counts[l]; known != nil {
		return known
	}
	total := &count{}
	c.counts[l] = total
	if l.Parent != nil {
		c.count(l.Parent) // That records which way its counters run.
	}
	n, entered := c.start(l)
	body, found := facts.BodyStart(l)
	if !entered || !found {
		return total
	}
	total.exact, total.nearlyExact = true, true
	for _, exit := range n.exits {
		n.addExit(total, exit, body.Dominates(exit))
	}
	return total
}

// addExit adds the limits that one exit sets. If inBody, the body has started once more when its test fails.
func (n counting) addExit(c *count, exit *ir.Block, inBody bool) {
	if exit.Loop != n.IR || !n.IR.AlwaysRuns(exit) {
		c.exact, c.nearlyExact = false, false
		return
	}
	starts := func(passes symbolic.Expr) symbolic.Expr {
		if inBody {
			return passes.Plus(1)
		}
		return passes
	}
	tests, whole := n.Edge(exit, exit.Succs[slices.IndexFunc(exit.Succs, n.IR.Contains)])
	alone := whole && len(tests) == 1 && len(n.exits) == 1
	c.exact, c.nearlyExact = c.exact && whole, c.nearlyExact && whole
	for _, t := range tests {
		t.Gap = n.Open(t.Gap)
		solved, sure := n.solve(t, exit, alone)
		limit, ok := solved, sure == proven
		if !ok {
			limit, ok = n.simulate(t)
		}
		if !ok {
			limit, ok = n.chunks(t)
		}
		if !ok {
			if sure == unlessItWraps {
				c.unproven = append(c.unproven, starts(solved))
			}
			c.exact, c.nearlyExact = false, c.nearlyExact && sure == unlessItWraps
			limit, ok = n.shrinks(t)
		}
		if ok {
			c.limits = append(c.limits, starts(limit))
		}
	}
}

// carried returns the values at the start of an iteration that e depends on, if nothing else in it varies.
func (n counting) carried(e symbolic.Expr) (carried []*symbolic.Symbol, only bool) {
	for _, s := range e.Symbols() {
		if !n.Varies(s) || slices.Contains(carried, s) {
			continue
		}
		if !n.IsCarried(s) {
			return nil, false
		}
		carried = append(carried, s)
	}
	return carried, len(carried) > 0
}

// simulate runs a test of constants, which covers doubling, halving and wrapping counters.
func (n counting) simulate(t facts.Test) (symbolic.Expr, bool) {
	const maxPasses = 1 << 10 // Enough for any counter that doubles, and for a byte that wraps.
	counters, ok := n.carried(t.Gap)
	if !ok || len(counters) != 1 || len(n.IR.Latches) != 1 {
		return symbolic.Expr{}, false
	}
	counter := counters[0]
	value, gap, next := facts.Resolved(n.After(counter.Expr(), n.entry)), t.Gap, n.After(counter.Expr(), n.IR.Latches[0])
	at := func(e symbolic.Expr) symbolic.Expr {
		return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
			if s == counter {
				return value
			}
			return facts.Resolved(s.Expr())
		})
	}
	for passes := range int64(maxPasses) {
		now, known := at(gap).Constant()
		if !known || value.Size() > 0 {
			break
		}
		stays := []bool{facts.Positive: now.Sign() > 0, facts.Nonzero: now.Sign() != 0, facts.Zero: now.Sign() == 0}
		if !stays[t.Relation] {
			return symbolic.Int(passes), true
		}
		value = at(next)
	}
	return symbolic.Expr{}, false
}

// chunks counts a loop that takes min(what is left, a constant) from its gap in each pass.
func (n counting) chunks(t facts.Test) (symbolic.Expr, bool) {
	if t.Relation == facts.Nonzero && t.Gap.Range().Hi.Sign() <= 0 {
		t = facts.Test{Gap: t.Gap.Neg(), Relation: facts.Positive}
	}
	if _, ok := n.carried(t.Gap); !ok || len(n.IR.Latches) != 1 || t.Relation != facts.Positive {
		return symbolic.Expr{}, false
	}
	latch := n.IR.Latches[0]
	next, assumptions := n.After(t.Gap, latch).Unwrap(n.Varies)
	gap, atTest := t.Gap.Unwrap(n.Varies)
	fall, inFall := facts.Resolved(gap).Sub(facts.Resolved(next)).Unwrap(n.Varies)
	most := symbolic.Big(fall.Range().Hi)
	takesChunk := most.Range().Lo.Sign() > 0 && fall.Equal(symbolic.Min(facts.Resolved(gap), most))
	if !takesChunk || !n.ProverAt(latch).Meets(slices.Concat(assumptions, atTest, inFall)...) {
		return symbolic.Expr{}, false
	}
	return symbolic.Floor(symbolic.Max(n.After(t.Gap, n.entry), symbolic.Expr{}).Add(most).Plus(-1), most), true
}

// shrinks bounds a loop whose gap falls by varying amounts, but always by 1 or more.
func (n counting) shrinks(t facts.Test) (symbolic.Expr, bool) {
	counters, ok := n.carried(t.Gap)
	if !ok || t.Relation != facts.Positive {
		return symbolic.Expr{}, false
	}
	for _, inner := range n.IR.Children {
		n.counter.count(inner)
	}
	for _, latch := range n.IR.Latches {
		// For n >>= 1 the bound would be true, but far too high to be of use.
		halves := slices.ContainsFunc(counters, func(s *symbolic.Symbol) bool {
			next := n.After(s.Expr(), latch)
			step, _ := next.Sub(s.Expr()).Unwrap(n.Varies)
			return slices.Contains(next.Symbols(), s) && slices.Contains(step.Symbols(), s)
		})
		if halves || !n.ProverAt(latch).Holds(t.Gap.Sub(n.After(t.Gap, latch)).Plus(-1)) {
			return symbolic.Expr{}, false
		}
	}
	return symbolic.Max(n.After(t.Gap, n.entry), symbolic.Expr{}), true
}
