package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// readOverlap reads a test that two ranges of memory lie apart. Within one array that is a condition on the indexes.
func (p *planner) readOverlap(all clause) string {
	first, second := p.checkedPair(all)
	if first != second || len(p.pointers(all[0].gap())) > 0 {
		p.plan.OverlapChecks = true
		p.addOverlap(first, second)
		return ""
	}
	var alternatives []string
	for _, c := range all {
		if p.neverHolds(c) {
			continue
		}
		alternatives = append(alternatives, p.relation(c.gap(), ">="))
		// The distance is compared unsigned, so a negative one passes too.
		if c.is("diff.check") && p.mayBeNegative(c.left) {
			alternatives = append(alternatives, p.relation(constant(-c.left.unit()).minus(c.left), ">="))
		}
	}
	if len(alternatives) == 0 {
		p.plan.OverlapChecks = true
		p.dead = &loop.Warning{Code: loop.DeadVectorLoop, Position: p.Start,
			Message: "the vector body never runs: its check that the accesses to " + either(first, "one array") + " do not overlap always fails"}
	}
	// What cannot be said in a few words is shown as the pair of accesses that is checked.
	const readable = 56
	guard := strings.Join(alternatives, " || ")
	if len(guard) > readable || slices.Contains(alternatives, "") {
		p.plan.OverlapChecks = true
		return ""
	}
	return guard
}

func (p *planner) addOverlap(first, second string) {
	known := slices.ContainsFunc(p.plan.Overlaps, func(pair [2]loop.Expr) bool {
		a, b := pair[0].String(), pair[1].String()
		return a == first && b == second || a == second && b == first
	})
	if first != "" && second != "" && first != second && !known {
		p.plan.Overlaps = append(p.plan.Overlaps, [2]loop.Expr(parsed(first, second)))
	}
}

// readScopes adds the pairs that the vectorizer marked as checked. It does so for ranges, not for distances.
func (p *planner) readScopes() {
	accesses := p.streams()
	for _, a := range accesses {
		for _, b := range accesses {
			if !p.plan.OverlapChecks || !a.store || !excludes(a.Instruction, b.Instruction, true) {
				continue
			}
			if p.base(a) != p.base(b) {
				p.addOverlap(p.base(a), p.base(b))
			} else if p.plan.Guard.IsZero() {
				p.addOverlap(p.spell(a.Instruction), p.spell(b.Instruction))
			}
		}
	}
}

// neverHolds reports whether a comparison fails at every count that is long enough for the vector body.
func (p *planner) neverHolds(c comparison) bool {
	gap := c.gap()
	if n, ok := gap.constant(); ok {
		return n < 0
	}
	k, ok := gap.symbolic().over(p.trip.symbolic())
	return ok && k < 0 && !c.is("diff.check") && gap.plus(-k, p.trip)[""]+k*int64(cmp.Or(p.plan.EpilogueWidth, p.plan.MinTrip)) < 0
}

func (p *planner) mayBeNegative(distance sum) bool {
	for _, product := range distance.products() {
		if product != "" && distance[product] < 0 {
			return true
		}
	}
	return slices.ContainsFunc(distance.atoms(), func(a string) bool {
		return slices.ContainsFunc(p.Function.Users(a), func(in *ir.Instruction) bool { return in.Op == "sext" })
	})
}

// pointers returns the atoms of a sum that are addresses.
func (p *planner) pointers(s sum) []string {
	return slices.DeleteFunc(s.atoms(), func(a string) bool {
		if in := p.def(a); in != nil {
			return in.Op != "alloca" && in.Op != "getelementptr" && in.Type() != "ptr"
		}
		return !strings.HasPrefix(a, "@") && !slices.ContainsFunc(p.Function.Params(), func(o ir.Operand) bool { return o.Value == a && o.Type == "ptr" })
	})
}

// streams returns the body's accesses without those that only continue another, as interleaving makes them.
func (p *planner) streams() []access {
	const maxStreams = 100
	if p.distinct == nil {
		for _, a := range p.accessed() {
			continues := func(b access) bool { return a.store == b.store && place(a.Instruction) == place(b.Instruction) }
			if len(p.distinct) < maxStreams && !slices.ContainsFunc(p.distinct, func(b access) bool { return continues(b) && (!a.isRegular() || a.start.parallels(b.start)) }) {
				p.distinct = append(p.distinct, a)
			}
		}
	}
	return p.distinct
}

// checkedPair returns the source's names for the two pointers that a clause tests.
func (p *planner) checkedPair(all clause) (first, second string) {
	c := all[0]
	accesses := p.streams()
	if len(all) == 1 && len(p.pointers(c.right)) == 0 {
		distance := c.left.symbolic()
		for _, a := range accesses {
			other := a.start.minus(distance)
			for _, b := range accesses {
				if (a.store || b.store) && b.start.parallels(other) {
					return p.base(a), p.base(b)
				}
			}
		}
		if pointers := p.pointers(distance); len(pointers) == 2 {
			return p.owner(atom(pointers[0])), p.owner(atom(pointers[1]))
		}
		return "", ""
	}
	// Each comparison is "start of one range >= end of the other".
	if len(all) == 2 {
		return p.owner(c.left), p.owner(all[1].left)
	}
	return p.owner(c.left), p.owner(c.right)
}

// owner names the pointer of the access that starts at an address, or else lies in the same object.
func (p *planner) owner(address sum) string {
	pointers := p.pointers(address)
	for _, matches := range []func(access) bool{
		func(a access) bool { return a.start.parallels(address) },
		func(a access) bool { return len(pointers) == 1 && p.sameObject(a.pointer, pointers[0]) },
	} {
		if i := slices.IndexFunc(p.streams(), matches); i >= 0 {
			return p.base(p.streams()[i])
		}
	}
	if len(pointers) != 1 {
		return ""
	}
	return p.name(pointers[0])
}
