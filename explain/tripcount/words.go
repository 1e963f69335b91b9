package tripcount

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/llvm/names"
	"loopls/loop"
)

// A writer puts a count into the names that hold its values at the loop's entry.
type writer struct {
	counting
	prover   *symbolic.Prover
	elements map[*symbolic.Symbol]*symbolic.Symbol // For a pointer, its address counted in elements.
	terms    map[*symbolic.Symbol]names.Term       // Unknown if it has no name there.
}

func (n counting) write(c *count) loop.Trip {
	w := writer{n, n.ProverAt(n.entry), map[*symbolic.Symbol]*symbolic.Symbol{}, map[*symbolic.Symbol]names.Term{}}
	if marks.OpenMPBlock.Starts(n.IR.Header.Name) {
		w.prover = symbolic.NewProver(nil) // clang's own guard is no part of the way to the loop.
	}
	trip := w.proven(c)
	trip.Most = w.most(c.limits)
	if trip.Kind != loop.Exact && c.nearlyExact {
		trip.IfNoWrap = w.ifNoWrap(slices.Concat(c.limits, c.unproven))
	}
	return trip
}

// most returns a small number that the count never exceeds, or 0.
func (w writer) most(limits []symbolic.Expr) int {
	const small = 1 << 16 // Beyond that, neither a loop's start nor its remainder matters.
	if len(limits) == 0 {
		return 0
	}
	most, _ := w.prover.Greatest(symbolic.Min(limits...), small)
	return int(most)
}

func (w writer) ifNoWrap(limits []symbolic.Expr) loop.Expr {
	for i, limit := range limits {
		named, ok := w.best(limit, func(e symbolic.Expr) (symbolic.Expr, bool) {
			e, _ = e.Unwrap(always)
			return w.exactly(e)
		})
		if limits[i] = named; !ok {
			return loop.Expr{}
		}
	}
	return w.least(limits)
}

func (w writer) proven(c *count) loop.Trip {
	trip := loop.Trip{Kind: loop.AtMost}
	if c.exact {
		trip.Kind = loop.Exact
	}
	var limits []symbolic.Expr
	for _, limit := range c.limits {
		named, ok := w.best(limit, w.exactly)
		if !ok {
			trip.Kind = loop.AtMost
			named, ok = w.best(limit, func(e symbolic.Expr) (symbolic.Expr, bool) { return w.prover.UpperBound(e, w.isNamed) })
		}
		if ok {
			limits = append(limits, named)
		}
	}
	if len(limits) == 0 {
		return unknown
	}
	trip.Expr = w.least(limits)
	return trip
}

func (w writer) least(limits []symbolic.Expr) loop.Expr {
	least := symbolic.Min(limits...)
	if len(limits) > 1 {
		least = w.prover.Simplify(least)
	}
	return least.Source(func(s *symbolic.Symbol) loop.Expr { return w.terms[s].Expr })
}

// best tries the variables that the loop names, and what they were computed from. Fewer names win.
func (w writer) best(limit symbolic.Expr, convert func(symbolic.Expr) (symbolic.Expr, bool)) (best symbolic.Expr, found bool) {
	isStart := func(s *symbolic.Symbol) bool {
		return w.Origin(s).Cell != nil && w.MayChange(w.Origin(s).Cell)
	}
	var tried []symbolic.Expr
	for _, optional := range []func(*symbolic.Symbol) bool{isStart, never, always} {
		e := w.inElements(w.spelled(limit, optional, 0))
		if slices.ContainsFunc(tried, e.Equal) {
			continue
		}
		tried = append(tried, e)
		e, ok := convert(e)
		// The counter's own name is the last resort: it reads as if it meant the running value.
		cost := func(e symbolic.Expr) int {
			return len(e.Symbols()) + 2*len(slices.DeleteFunc(e.Symbols(), func(s *symbolic.Symbol) bool { return !isStart(s) }))
		}
		if ok && w.balanced(e) && (!found || cost(e) < cost(best)) {
			best, found = e, true
		}
	}
	return best, found
}

func never(*symbolic.Symbol) bool  { return false }
func always(*symbolic.Symbol) bool { return true }

// spelled puts definitions in place of symbols that have no name, and of the optional ones where names remain.
func (w writer) spelled(e symbolic.Expr, optional func(*symbolic.Symbol) bool, depth int) symbolic.Expr {
	const maxDefinitions = 6 // A count that rests on a longer chain of assignments is too long to read.
	return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		named := w.isNamed(s)
		if named && !optional(s) || depth > maxDefinitions || len(s.Values()) != 1 {
			return s.Expr()
		}
		value := w.spelled(s.Values()[0], optional, depth+1)
		losesName := named && !all(value.Symbols(), w.isNamed) && w.terms[s].Class() != names.Pointer
		if value.Size() > symbolic.MaxSize || losesName || named && w.isArgument(s.Values()[0]) {
			return s.Expr()
		}
		return value
	})
}

// isArgument reports a value that is an argument or a read that has no name; the variable that holds it is its name.
func (w writer) isArgument(e symbolic.Expr) bool {
	s := e.Symbol()
	if s == nil || len(s.Values()) == 1 || w.isNamed(s) {
		return false
	}
	value := w.Origin(s).Value
	return !w.IsSlot(value) && !strings.HasPrefix(value, "@")
}

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

func (w writer) exactly(e symbolic.Expr) (symbolic.Expr, bool) {
	prover := w.prover
	if symbols := e.Symbols(); len(symbols) == 1 && len(symbols[0].Facts) == 0 {
		// So that i < n reads the same whether or not a test further up says that n is positive.
		if plain, ok := symbolic.NewProver(nil).Plain(e); ok {
			return plain, all(plain.Symbols(), w.isNamed)
		}
	}
	plain, ok := prover.Plain(e)
	return plain, ok && all(plain.Symbols(), w.isNamed)
}

func (w writer) isNamed(s *symbolic.Symbol) bool {
	term, known := w.terms[s]
	if !known {
		term = w.termAtEntry(w.Origin(s))
		w.terms[s] = term
	}
	return term.Expr.Known()
}

// termAtEntry returns the expression that gives a cell's version, if written just before the loop.
func (w writer) termAtEntry(o facts.Origin) names.Term {
	if o.Cell == nil || !w.HoldsAfter(o.Cell, o.Version, w.entry) || w.startsInHeader(o) || !w.unchanged(o.Cell.Reader.Operand(0).Value, 0) {
		return names.Term{}
	}
	source := w.counter.facts.Names
	if term := source.Object(o.Cell.Reader); source.Visible(term, w.IR.Header.Terminator()) {
		return term
	}
	return names.Term{}
}

// startsInHeader reports the first value of a counter that the loop's own first clause sets.
// Its name holds something else before the loop, and in the loop too.
func (w writer) startsInHeader(o facts.Origin) bool {
	if o.Write == nil || o.Write.Location == nil || o.Block != w.entry || !w.MayChange(o.Cell) {
		return false
	}
	return slices.ContainsFunc(w.IR.Metadata().Elements(), func(n ir.Node) bool {
		start := n.Location()
		return start != nil && start.Line > 0 && start.Compare(o.Write.Location.Position) <= 0
	})
}

// unchanged reports whether the expression behind a value, evaluated at the entry, gives that value.
func (w writer) unchanged(value string, depth int) bool {
	const maxDepth = 32 // Damaged input can make operands circular.
	in := w.Def(value)
	switch {
	case in == nil || in.Op == "alloca":
		return true
	case depth > maxDepth || in.Op == "phi" || w.IsOpaque(in) || in.IsCall() && !w.IsAccessor(in):
		return false
	case in.Op == "load" || in.IsCall():
		if !w.ReadsSameAfter(in, w.entry) {
			return false
		}
	}
	return all(in.Operands(), func(o ir.Operand) bool { return w.unchanged(o.Value, depth+1) })
}

// inElements counts each named pointer in its elements, as C does when it subtracts two.
func (w writer) inElements(e symbolic.Expr) symbolic.Expr {
	return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if !w.isNamed(s) || w.terms[s].Class() != names.Pointer {
			return s.Expr()
		}
		size := symbolic.Int(max(w.terms[s].ElementSize(), 1))
		if w.elements[s] == nil {
			element := w.NewSymbol(w.Origin(s), s.Expr().Range(), nil)
			element.Rank++
			element.Facts = []symbolic.Expr{element.Expr().Mul(size).Sub(s.Expr()), s.Expr().Sub(element.Expr().Mul(size))}
			w.elements[s], w.terms[element] = element, w.terms[s]
		}
		return w.elements[s].Expr().Mul(size)
	})
}

// balanced reports whether pointers appear only as differences, and all have one element size.
func (w writer) balanced(e symbolic.Expr) bool {
	sizes := map[int64]bool{}
	moved := e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if w.Origin(s).Cell.Reader.Type() != "ptr" {
			return s.Expr()
		}
		sizes[w.terms[s].ElementSize()] = true
		return s.Expr().Plus(1)
	})
	return len(sizes) <= 1 && moved.Equal(e)
}
