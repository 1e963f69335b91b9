package tripcount

import (
	"slices"
	"strings"

	"loopls/explain/tripcount/symbolic"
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

// A nest is one loop while it is counted.
type nest struct {
	*function
	loop  *ir.Loop
	entry *ir.Block
	exits []*ir.Block
}

func (f *function) count(l *ir.Loop) *count {
	if known := f.counts[l]; known != nil {
		return known
	}
	total := &count{}
	f.counts[l] = total
	if l.Parent != nil {
		f.count(l.Parent) // That records which way its counters run.
	}
	entries := f.forwardPreds(l.Header)
	body, found := bodyStart(l)
	if len(entries) != 1 || !found {
		return total
	}
	n := nest{f, l, entries[0], slices.DeleteFunc(l.Exiting(), func(b *ir.Block) bool { return !leaves(l, b) })}
	total.exact, total.nearlyExact = true, true
	for _, exit := range n.exits {
		n.addExit(total, exit, body.Dominates(exit))
	}
	return total
}

func label(b *ir.Block) string { return strings.TrimRight(b.Name, "0123456789") }

var bodies = map[string]string{"for.cond": "for.body", "while.cond": "while.body", "omp.inner.for.cond": "omp.inner.for.body"}

// bodyStart finds the block after the loop's own condition. It is the header if no condition comes first.
func bodyStart(l *ir.Loop) (*ir.Block, bool) {
	name, tested := bodies[label(l.Header)]
	if !tested {
		return l.Header, true
	}
	for _, b := range l.Function().Blocks[l.Header.Index+1:] {
		if label(b) == name {
			return b, l.Contains(b) && dominatesLatches(l, b)
		}
		if label(b) == label(l.Header) {
			break
		}
	}
	// Either for (;;), or a condition with a loop inside it.
	return l.Header, name == "for.body" && !slices.ContainsFunc(l.Exiting(), func(b *ir.Block) bool {
		return len(b.Succs) == 2 && label(b.Succs[0]) == name
	})
}

func dominatesLatches(l *ir.Loop, b *ir.Block) bool {
	return !slices.ContainsFunc(l.Latches, func(latch *ir.Block) bool { return !b.Dominates(latch) })
}

// leaves reports whether a block can leave the loop although all calls return.
func leaves(l *ir.Loop, b *ir.Block) bool {
	return b.Terminator().Op != "invoke" && slices.ContainsFunc(b.Succs, func(succ *ir.Block) bool {
		return !l.Contains(succ) && !aborts(succ)
	}) || b.Terminator().Op == "invoke" && !l.Contains(b.Succs[0])
}

// aborts reports a block that ends in a failed assertion or a trap. A throw is an exit like return.
func aborts(b *ir.Block) bool {
	return b.Terminator().Op == "unreachable" &&
		!slices.ContainsFunc(b.Instructions, func(in *ir.Instruction) bool { return strings.Contains(in.Callee(), "throw") })
}

// addExit adds the limits that one exit sets. If inBody, the body has started once more when its test fails.
func (n nest) addExit(c *count, exit *ir.Block, inBody bool) {
	if exit.Loop != n.loop || !dominatesLatches(n.loop, exit) {
		c.exact, c.nearlyExact = false, false
		return
	}
	starts := func(passes symbolic.Expr) symbolic.Expr {
		if inBody {
			return passes.Plus(1)
		}
		return passes
	}
	tests, whole := n.edge(exit, exit.Succs[slices.IndexFunc(exit.Succs, n.loop.Contains)], 0)
	alone := whole && len(tests) == 1 && len(n.exits) == 1
	c.exact, c.nearlyExact = c.exact && whole, c.nearlyExact && whole
	for _, t := range tests {
		t.gap = n.open(t.gap)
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

// varies reports whether a symbol can differ between iterations.
func (n nest) varies(s *symbolic.Symbol) bool {
	o := n.origins[s]
	return n.loop.Contains(o.block) || o.cell != nil && !n.fixed(o.cell.address)
}

func (n nest) fixed(e symbolic.Expr) bool { return !slices.ContainsFunc(e.Symbols(), n.varies) }

// open writes a value in terms of those at the start of the iteration.
func (n nest) open(e symbolic.Expr) symbolic.Expr { return e.Expand(n.varies) }

// counters returns the cells' contents at the header that a value depends on, if nothing else in it varies.
func (n nest) counters(e symbolic.Expr) (counters []*symbolic.Symbol, only bool) {
	for _, s := range e.Symbols() {
		if !n.varies(s) || slices.Contains(counters, s) {
			continue
		}
		if o := n.origins[s]; o.cell == nil || o.version != (version{block: n.loop.Header}) || !n.fixed(o.cell.address) {
			return nil, false
		}
		counters = append(counters, s)
	}
	return counters, len(counters) > 0
}

// after moves a value, whose varying symbols are all counters, to the end of a block: the entry or a latch.
func (n nest) after(e symbolic.Expr, b *ir.Block) symbolic.Expr {
	return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if !n.varies(s) {
			return s.Expr()
		}
		return n.open(n.contentAfter(n.origins[s].cell, b))
	})
}

// simulate runs a test of constants, which covers doubling, halving and wrapping counters.
func (n nest) simulate(t test) (symbolic.Expr, bool) {
	const maxPasses = 1 << 10
	counters, ok := n.counters(t.gap)
	if !ok || len(counters) != 1 || len(n.loop.Latches) != 1 {
		return symbolic.Expr{}, false
	}
	counter := counters[0]
	value, gap, next := exact(n.after(counter.Expr(), n.entry)), t.gap, n.after(counter.Expr(), n.loop.Latches[0])
	at := func(e symbolic.Expr) symbolic.Expr {
		return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
			if s == counter {
				return value
			}
			return exact(s.Expr())
		})
	}
	for passes := range int64(maxPasses) {
		now, known := at(gap).Constant()
		if !known || value.Size() > 0 {
			break
		}
		if stays := []bool{positive: now.Sign() > 0, nonzero: now.Sign() != 0, isZero: now.Sign() == 0}; !stays[t.relation] {
			return symbolic.Int(passes), true
		}
		value = at(next)
	}
	return symbolic.Expr{}, false
}

// chunks counts a loop that takes min(what is left, a constant) from its gap in each pass.
func (n nest) chunks(t test) (symbolic.Expr, bool) {
	if t.relation == nonzero && t.gap.Range().Hi.Sign() <= 0 {
		t = test{t.gap.Neg(), positive}
	}
	if _, ok := n.counters(t.gap); !ok || len(n.loop.Latches) != 1 || t.relation != positive {
		return symbolic.Expr{}, false
	}
	latch := n.loop.Latches[0]
	next, assumptions := n.after(t.gap, latch).Unwrap(n.varies)
	gap, atTest := t.gap.Unwrap(n.varies)
	fall, inFall := exact(gap).Sub(exact(next)).Unwrap(n.varies)
	most := symbolic.Big(fall.Range().Hi)
	if most.Range().Lo.Sign() <= 0 || !fall.Equal(symbolic.Min(exact(gap), most)) || !meets(n.proverAt(latch), slices.Concat(assumptions, atTest, inFall)) {
		return symbolic.Expr{}, false
	}
	return symbolic.Floor(symbolic.Max(n.after(t.gap, n.entry), symbolic.Expr{}).Add(most).Plus(-1), most), true
}

// shrinks bounds a loop whose gap falls by varying amounts, but always by 1 or more.
func (n nest) shrinks(t test) (symbolic.Expr, bool) {
	counters, ok := n.counters(t.gap)
	if !ok || t.relation != positive {
		return symbolic.Expr{}, false
	}
	for _, inner := range n.loop.Children {
		n.count(inner)
	}
	for _, latch := range n.loop.Latches {
		// For n >>= 1 the bound would be true, but far too high to be of use.
		halves := slices.ContainsFunc(counters, func(s *symbolic.Symbol) bool {
			next := n.after(s.Expr(), latch)
			step, _ := next.Sub(s.Expr()).Unwrap(n.varies)
			return slices.Contains(next.Symbols(), s) && slices.Contains(step.Symbols(), s)
		})
		if halves || !n.proverAt(latch).Holds(t.gap.Sub(n.after(t.gap, latch)).Plus(-1)) {
			return symbolic.Expr{}, false
		}
	}
	return symbolic.Max(n.after(t.gap, n.entry), symbolic.Expr{}), true
}
