package vector

import (
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/loop"
)

// readOverlap reads a test that two ranges of memory lie apart. Within one array that is a condition on the indexes.
func (p *planReader) readOverlap(all clause) []check {
	p.checksMemory = true
	first, second := p.checkedPair(all)
	if !first.Equal(second) || len(p.pointers(all[0].gap())) > 0 {
		p.plan.OverlapChecks = true
		p.addOverlap(first, second)
		if first.Equal(second) {
			p.addOverlapsWithin(all)
		}
		return nil
	}
	return all.checks(indexesApart)
}

// addOverlapsWithin shows a check of one array that cannot be said in a few words as the pairs of accesses that it is for.
func (p *planReader) addOverlapsWithin(all clause) {
	p.plan.OverlapChecks = true
	array, _ := p.checkedPair(all)
	for _, a := range p.streams() {
		for _, b := range p.streams() {
			inStep := a.IsRegular() && b.IsRegular() && a.Address.Parallels(b.Address)
			if a.Store && !inStep && array.Known() && p.base(a).Equal(array) && p.base(b).Equal(array) {
				p.addOverlap(p.spell(a.Instruction), p.spell(b.Instruction))
			}
		}
	}
}

func (p *planReader) addOverlap(first, second loop.Expr) {
	listed := slices.ContainsFunc(p.plan.Overlaps, func(pair [2]loop.Expr) bool {
		return pair[0].Equal(first) && pair[1].Equal(second) || pair[0].Equal(second) && pair[1].Equal(first)
	})
	if first.Known() && second.Known() && !first.Equal(second) && !listed {
		p.plan.Overlaps = append(p.plan.Overlaps, [2]loop.Expr{first, second})
	}
}

// readScopes adds the pairs that the vectorizer marked as checked. It does so for ranges, not for distances.
func (p *planReader) readScopes() {
	accesses := p.streams()
	for _, a := range accesses {
		for _, b := range accesses {
			if !p.plan.OverlapChecks || !a.Store || !facts.CheckedApart(a.Instruction, b.Instruction) {
				continue
			}
			if !p.base(a).Equal(p.base(b)) {
				p.addOverlap(p.base(a), p.base(b))
			} else if p.plan.Guard.IsZero() {
				p.addOverlap(p.spell(a.Instruction), p.spell(b.Instruction))
			}
		}
	}
}

// pointers returns the unknowns of a polynomial that are addresses.
func (p *planReader) pointers(e symbolic.Expr) []string {
	return slices.DeleteFunc(p.facts.Unknowns(e), func(value string) bool { return p.Function.TypeOf(value) != "ptr" })
}

// streams returns the body's accesses without those that only continue another, as interleaving makes them.
func (p *planReader) streams() []facts.Access {
	const maxStreams = 100 // The work on pairs grows with the square.
	if p.distinct != nil {
		return p.distinct
	}
	for _, a := range p.accessed() {
		continues := func(b facts.Access) bool {
			sameStatement := a.Store == b.Store && place(a.Instruction) == place(b.Instruction)
			return sameStatement && (!a.IsRegular() || a.Start.Parallels(b.Start))
		}
		if len(p.distinct) < maxStreams && !slices.ContainsFunc(p.distinct, continues) {
			p.distinct = append(p.distinct, a)
		}
	}
	return p.distinct
}

// checkedPair returns the source's names for the two pointers that a clause tests.
func (p *planReader) checkedPair(all clause) (first, second loop.Expr) {
	c := all[0]
	accesses := p.streams()
	if c.left.IsConstant() {
		c.left, c.right = c.right.Neg(), c.left
	}
	if len(all) == 1 && len(p.pointers(c.right)) == 0 {
		distance := c.left.WithoutOffset()
		starts := lists.Map(accesses, func(a facts.Access) symbolic.Expr { return p.inParts(a.Start) })
		for i, a := range accesses {
			other := starts[i].Sub(distance)
			for j, b := range accesses {
				if (a.Store || b.Store) && starts[j].Parallels(other) {
					return p.base(a), p.base(b)
				}
			}
		}
		if pointers := p.pointers(distance); len(pointers) == 2 {
			return p.owner(p.facts.Of(pointers[0])), p.owner(p.facts.Of(pointers[1]))
		}
		return first, second
	}
	// Each comparison is "start of one range >= end of the other".
	if len(all) == 2 {
		return p.owner(c.left), p.owner(all[1].left)
	}
	return p.owner(c.left), p.owner(c.right)
}

// owner names the pointer of the access that starts at an address, or else lies in the same object.
func (p *planReader) owner(address symbolic.Expr) loop.Expr {
	pointers := p.pointers(address)
	for _, matches := range []func(facts.Access) bool{
		func(a facts.Access) bool { return p.inParts(a.Start).Parallels(address) },
		func(a facts.Access) bool { return len(pointers) == 1 && p.facts.SameObject(a.Target, pointers[0]) },
	} {
		if i := slices.IndexFunc(p.streams(), matches); i >= 0 {
			return p.base(p.streams()[i])
		}
	}
	if len(pointers) != 1 {
		return loop.Expr{}
	}
	return p.name(pointers[0])
}
