package facts

import (
	"cmp"
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// Ends returns what a header phi starts with, and what it receives for the next iteration.
func (l *Loop) Ends(phi *ir.Instruction) (start, next []string) {
	for _, edge := range phi.Incoming() {
		if l.contains(edge.From) {
			next = append(next, edge.Value)
		} else {
			start = append(start, edge.Value)
		}
	}
	return slices.Compact(start), slices.Compact(next)
}

// Reads returns an instruction's operands. Of a header phi, it returns those that come from inside the loop.
func (l *Loop) Reads(in *ir.Instruction) []string {
	if l.IsHeaderPhi(in) {
		_, next := l.Ends(in)
		return next
	}
	var values []string
	for _, o := range in.Operands() {
		values = append(values, o.Value)
	}
	return values
}

// Inputs returns the loads, calls and header phis of the loop that a value is computed from, nearest first.
func (l *Loop) Inputs(value string) []*ir.Instruction {
	var found []*ir.Instruction
	seen := map[*ir.Instruction]bool{}
	for work := []string{value}; len(work) > 0; work = work[1:] {
		in := l.Inside(work[0])
		if in == nil || seen[in] {
			continue
		}
		seen[in] = true
		if in.Op == "phi" {
			in = cmp.Or(l.ReloadedBy(in), in)
		}
		if in.Op == "load" || l.IsHeaderPhi(in) || in.IsCall() && !IsPureIntrinsic(in) {
			found = append(found, in)
		} else {
			work = append(work, l.Reads(in)...)
		}
	}
	return found
}

// Addend returns a header phi of which a value is a multiple plus something else, or nil.
func (l *Loop) Addend(value string) *ir.Instruction {
	e := l.Of(value)
	for _, s := range e.Symbols() {
		if _, coefficient := e.Split(s); l.IsCarried(s) && coefficient.IsConstant() {
			return l.Def(l.origins[s].Value)
		}
	}
	return nil
}

// Reloads returns the loads of unchanging addresses that a value rests on.
func (l *Loop) Reloads(e symbolic.Expr) []*ir.Instruction {
	var loads []*ir.Instruction
	for _, value := range l.Unknowns(e) {
		for _, in := range l.Inputs(value) {
			if l.IsReloaded(in) {
				loads = append(loads, in)
			}
		}
	}
	return loads
}

// A Carry says what a variable takes from one iteration into the next.
type Carry int

// The kinds of carry.
const (
	NotCarried Carry = iota // No iteration reads what an earlier one assigned.
	Counted                 // It is a counter.
	Delayed                 // An iteration reads what the last one computed from other values.
	Recurrent               // Each value is computed from the one before.
)

// Carry says how the loop carries a plain variable.
func (l *Loop) Carry(variable string) Carry {
	carry := NotCarried
	for _, read := range l.readsOf(variable) {
		if l.Inside(read) == nil {
			continue
		}
		s := l.Open(l.Of(read)).Symbol()
		if s == nil || !l.IsCarried(s) {
			continue
		}
		switch _, counts := l.Counter(s); {
		case counts:
			carry = max(carry, Counted)
		case l.feedsItself(s):
			return Recurrent
		default:
			carry = Delayed
		}
	}
	return carry
}

func (l *Loop) feedsItself(carried *symbolic.Symbol) bool {
	seen := map[*symbolic.Symbol]bool{}
	for work := l.sourcesOf(carried); len(work) > 0; work = work[1:] {
		if s := work[0]; !seen[s] && l.contains(l.origins[s].Block) {
			seen[s] = true
			work = append(work, l.sourcesOf(s)...)
		}
	}
	return seen[carried]
}

// sourcesOf returns the symbols that one is computed from, in this iteration or the one before.
func (l *Loop) sourcesOf(s *symbolic.Symbol) []*symbolic.Symbol {
	var sources []*symbolic.Symbol
	switch o := l.origins[s]; {
	case o.Write != nil:
		sources = l.Value(o.Write.Operand(0)).Symbols()
	case o.Cell != nil:
		for _, pred := range o.Block.Preds {
			if l.contains(pred) {
				sources = append(sources, l.contentAfter(o.Cell, pred).Symbols()...)
			}
		}
	case l.Inside(o.Value) != nil:
		for _, value := range l.Reads(l.Def(o.Value)) {
			sources = append(sources, l.Of(value).Symbols()...)
		}
	}
	return sources
}
