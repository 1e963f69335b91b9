package vector

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// unnamedCheck stands in a guard for a condition that has no form in the source's names.
var unnamedCheck = loop.Name("a run-time check passes")

// readGuard spells what the checks ask besides a least count.
func (p *planReader) readGuard() {
	var guards []loop.Expr
	for i, c := range p.checks {
		for _, guard := range p.spellCheck(c, i) {
			if guard.Known() && !slices.ContainsFunc(guards, guard.Equal) {
				guards = append(guards, guard)
			}
		}
	}
	// The check that the count fits a narrow index says no more than that the index does not wrap.
	if slices.ContainsFunc(guards, func(guard loop.Expr) bool { return guard.Op == loop.OpNoWrap }) {
		guards = slices.DeleteFunc(guards, unnamedCheck.Equal)
	}
	p.plan.Guard = loop.All(guards...)
}

func (p *planReader) spellCheck(c check, index int) []loop.Expr {
	switch c.purpose {
	case enoughIterations:
		return nil
	case narrowIndex:
		return p.spellWrap(c.clause)
	case wideIndex:
		return p.spellWideWrap()
	default:
	}
	given := p.given(p.leastTrip, index)
	var alternatives []loop.Expr
	for _, r := range c.choice {
		if r.holds(given) {
			return nil
		}
		if spelled := p.spellRelation(r); !r.fails(given) && !slices.ContainsFunc(alternatives, spelled.Equal) {
			alternatives = append(alternatives, spelled)
		}
	}
	if len(alternatives) == 0 {
		p.cannotPass(c, index)
		alternatives = append(alternatives, p.spellRelation(c.choice[0]))
	} else if c.purpose == forwardRows {
		return nil
	}
	guard := loop.Any(alternatives...)
	const readable = 56 // What a lens has room for.
	if c.purpose == indexesApart && (guard.IsZero() || guard.Len() > readable) {
		p.addOverlapsWithin(c.clause)
		return nil
	}
	return []loop.Expr{loop.FirstKnown(guard, unnamedCheck)}
}

// given returns what is known at one of the checks, if the loop runs least times or more:
// the signs of unsigned values, and what the earlier checks have shown.
func (p *planReader) given(least int64, index int) *symbolic.Prover {
	return symbolic.NewProver(func() (known []symbolic.Expr) {
		for _, r := range p.checks[index].choice {
			for _, s := range r.gap.Symbols() {
				if p.isUnsigned(p.facts.Origin(s).Value) {
					known = append(known, s.Expr())
				}
			}
		}
		for _, earlier := range p.checks[:index] {
			if len(earlier.choice) == 1 {
				known = append(known, earlier.choice[0].facts()...)
			}
		}
		if p.trip.Size() > 0 {
			known = append(known, p.trip.Plus(-least))
		}
		return known
	})
}

// isUnsigned reports whether the source's type for a value has no negative numbers.
func (p *planReader) isUnsigned(value string) bool {
	if in := p.Function.Def(value); in != nil {
		return in.Op == "zext" || p.Names.Object(in).Class() == names.Unsigned
	}
	p.Index.lowered.Lock()
	defer p.Index.lowered.Unlock()
	written := p.Index.lowered.IR.Function(p.Function.Name)
	return written != nil && slices.ContainsFunc(written.Users(value), func(in *ir.Instruction) bool {
		return in.Op == "store" && p.Names.Object(in).Class() == names.Unsigned
	})
}
