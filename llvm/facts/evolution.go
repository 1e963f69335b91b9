package facts

import (
	"cmp"
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// Evolution returns a value in terms of the iteration's number, as far as counters explain it.
// With i running from 1 by 2, the address of a[i] becomes a + 4 + 8 * iteration.
func (l *Loop) Evolution(value string) symbolic.Expr { return l.evolve(l.Of(value)) }

func (l *Loop) evolve(e symbolic.Expr) symbolic.Expr {
	if l.isExact() {
		e = l.Open(e).Bare()
	}
	if !slices.ContainsFunc(e.Symbols(), l.IsCarried) {
		return e
	}
	return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if value, known := l.evolved[s]; known {
			return value
		}
		c, counts := l.Counter(s)
		if !counts {
			return s.Expr()
		}
		value := l.start(c).Add(c.Step.Bare().Mul(l.iteration.Expr()))
		if l.isExact() && !l.neverWraps(c, value) {
			value = s.Expr()
		}
		l.evolved[s] = value
		return value
	})
}

// start returns a counter's first value, which is a new symbol if the loop's entries disagree.
func (l *Loop) start(c Counter) symbolic.Expr {
	var starts []symbolic.Expr
	for _, entry := range l.IR.Entries() {
		starts = append(starts, l.handedOver(c.Symbol, entry))
	}
	if start, ok := agreed(starts); ok {
		return start
	}
	before := Origin{Version: Version{Block: cmp.Or(l.IR.Header.Dominator(), l.Blocks[0])}}
	return l.NewSymbol(before, c.Expr().Range(), nil).Expr()
}

// neverWraps proves, by induction, that a counter has the given value in every iteration.
func (l *Loop) neverWraps(c Counter, value symbolic.Expr) bool {
	for i, latch := range l.IR.Latches {
		prover := l.ProverAt(latch, c.Expr().Sub(value), value.Sub(c.Expr()))
		if !prover.Meets(c.AtLatches[i]...) {
			return false
		}
	}
	return true
}

// Split returns the two parts of an evolution that is start + step * iteration.
func (l *Loop) Split(evolution symbolic.Expr) (start, step symbolic.Expr) {
	return evolution.Split(l.iteration)
}

// A Change says how a value moves from one iteration to the next.
type Change int

// The kinds of change, from the tamest to the wildest.
const (
	Fixed    Change = iota
	Reloaded        // Read in the loop, but always from the same address. Only the nominal reading says so.
	Stepping        // Moves by the same amount each time.
	Computed        // Another function of the counter, such as i / 2.
	DataDependent
)

// Change says how an evolution moves.
func (l *Loop) Change(evolution symbolic.Expr) Change {
	worst := Fixed
	for _, s := range evolution.Symbols() {
		worst = max(worst, l.symbolChange(s))
	}
	if worst == Stepping {
		start, step := l.Split(evolution)
		if slices.Contains(start.Symbols(), l.iteration) || slices.Contains(step.Symbols(), l.iteration) {
			return Computed
		}
	}
	return worst
}

// ChangeOf says how a value moves.
func (l *Loop) ChangeOf(value string) Change { return l.Change(l.Evolution(value)) }

func (l *Loop) symbolChange(s *symbolic.Symbol) Change {
	switch {
	case s == l.iteration:
		return Stepping
	case !l.Varies(s):
		return Fixed
	case l.isExact() || l.origins[s].Cell != nil:
		return DataDependent
	}
	if _, known := l.changes[s]; !known {
		l.changes[s] = DataDependent // The answer for what feeds itself.
		l.changes[s] = l.instructionChange(l.Def(l.origins[s].Value))
	}
	return l.changes[s]
}

func (l *Loop) instructionChange(in *ir.Instruction) Change {
	switch {
	case in == nil:
		return Fixed
	case in.Op == "load":
		if isVolatileOrAtomic(in) || l.ChangeOf(in.Pointer()) > Reloaded || l.StoresTo(in.Pointer()) {
			return DataDependent
		}
		return Reloaded
	case in.Op == "phi", in.IsCall() && !IsPureIntrinsic(in):
		return DataDependent
	}
	worst := Fixed
	for _, o := range in.Operands() {
		worst = max(worst, l.ChangeOf(o.Value))
	}
	if worst == Stepping {
		return Computed
	}
	return worst
}
