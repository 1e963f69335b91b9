package facts

import (
	"math/big"
	"slices"
	"sort"
	"strconv"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// This file finds the distances at which two accesses can meet, by ruling out the others. It supposes
// a range of distances in each loop, and asks the prover whether one access then ends before the other
// starts, given the conditions under which both run. That is how `x < n` keeps the rows of
// `m[y * n + x]` apart. What it fails to prove stays possible, so a weak prover costs only precision.

// A span is the distances from lo to hi in one loop.
type span struct{ lo, hi int64 }

var (
	anyDistance = span{-MaxIterations, MaxIterations}
	directions  = []span{{1, MaxIterations}, {0, 0}, {-MaxIterations, -1}}
)

func (s span) holds(distance int64) bool { return s.lo <= distance && distance <= s.hi }

func (s span) direction() (d Direction) {
	if s.hi > 0 {
		d |= Later
	}
	if s.holds(0) {
		d |= Same
	}
	if s.lo < 0 {
		d |= Earlier
	}
	return d
}

// A vector has a span for each loop of a nest, the outermost first.
type vector []span

func (v vector) with(level int, s span) vector {
	v = slices.Clone(v)
	v[level] = s
	return v
}

// An execution is one run of an access: its address and the conditions that led there.
type execution struct {
	Access
	address    symbolic.Expr
	conditions []symbolic.Expr // None is negative.
}

func (e execution) substitute(replace func(*symbolic.Symbol) symbolic.Expr) execution {
	changed := execution{Access: e.Access, address: e.address.Substitute(replace)}
	for _, condition := range e.conditions {
		changed.conditions = append(changed.conditions, condition.Substitute(replace))
	}
	return changed
}

// A pair is two accesses, in terms of the iterations of the loops that hold both.
type pair struct {
	from, to   execution
	iterations []*symbolic.Symbol // For each level.
}

// The ranks make the prover remove distances first, then iterations, and last the program's own values.
const (
	iterationRank = 1 << 24 // Above that of any block.
	distanceRank  = 2 * iterationRank
)

func (l *Loop) newPair(from, to Access, loops []*ir.Loop, premise Premise) pair {
	var p pair
	for _, around := range loops {
		p.iterations = append(p.iterations, l.Loop(around).iteration)
	}
	p.from, p.to = l.execution(from, "from", p.iterations), l.execution(to, "to", p.iterations)
	p.from.address, p.to.address = l.unwrapped(p, p.from.address, premise), l.unwrapped(p, p.to.address, premise)
	return p
}

// execution writes an access in terms of the shared iterations. Whatever else
// varies in the loop becomes an unknown of this execution's own.
func (l *Loop) execution(a Access, owner string, shared []*symbolic.Symbol) execution {
	var iterations []*symbolic.Symbol
	values := append(l.factsAt(a.Block), l.Of(a.Target))
	for around := a.Block.Loop; around != l.IR.Parent; around = around.Parent {
		inner := l.Loop(around)
		iterations = append(iterations, inner.iteration)
		for i := range values {
			values[i] = inner.evolve(values[i])
		}
	}
	for i := range values {
		values[i] = values[i].Expand(func(s *symbolic.Symbol) bool { return !l.Varies(s) }).Bare()
	}
	e := execution{a, values[len(values)-1], values[:len(values)-1]}
	e = e.substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if slices.Contains(shared, s) || !l.Varies(s) && !slices.Contains(iterations, s) {
			return s.Expr()
		}
		return symbolic.Named(owner+s.Expr().Key(), iterationRank, s.Expr().Range()).Expr()
	})
	e.address = symbolic.NewProver(func() []symbolic.Expr { return e.conditions }).Simplify(e.address)
	return e
}

// at returns the two executions when their iterations lie apart by a vector.
func (p pair) at(v vector) (from, to execution) {
	fromAt, toAt := map[*symbolic.Symbol]symbolic.Expr{}, map[*symbolic.Symbol]symbolic.Expr{}
	for level, s := range v {
		unknown := func(name string, rank int, most int64) symbolic.Expr {
			if most == 0 {
				return symbolic.Expr{}
			}
			return symbolic.Named(name+strconv.Itoa(level), rank-level, symbolic.Between(0, most)).Expr()
		}
		// The earlier iteration is an unknown that is not negative, so the later one is not either.
		first, beyond := unknown("first", iterationRank, MaxIterations), unknown("beyond", distanceRank, s.hi-s.lo)
		switch iteration := p.iterations[level]; {
		case s.lo >= 0:
			fromAt[iteration], toAt[iteration] = first, first.Add(beyond).Plus(s.lo)
		case s.hi <= 0:
			fromAt[iteration], toAt[iteration] = first.Add(beyond).Plus(-s.hi), first
		default:
			fromAt[iteration], toAt[iteration] = first, unknown("other", iterationRank, MaxIterations)
		}
	}
	in := func(values map[*symbolic.Symbol]symbolic.Expr) func(*symbolic.Symbol) symbolic.Expr {
		return func(s *symbolic.Symbol) symbolic.Expr {
			if value, isIteration := values[s]; isIteration {
				return value
			}
			return s.Expr()
		}
	}
	return p.from.substitute(in(fromAt)), p.to.substitute(in(toAt))
}

// rulesOut reports whether the accesses are proven not to meet at any distances of a vector.
func (p pair) rulesOut(v vector) bool {
	if p.from.Instruction == p.to.Instruction && all(v, func(s span) bool { return s == span{} }) {
		return true
	}
	from, to := p.at(v)
	gap := to.address.Sub(from.address)
	// The GCD test: a[2 * i] never meets a[2 * j + 1].
	if unit := gap.WithoutOffset().Unit(); unit > 0 {
		offset, _ := gap.Constant()
		rest := new(big.Int).Mod(offset, big.NewInt(unit)).Int64()
		if rest >= from.Size && unit-rest >= to.Size {
			return true
		}
	}
	conditions := slices.Concat(from.conditions, to.conditions)
	prover := symbolic.NewProver(func() []symbolic.Expr { return conditions })
	fails := func(condition symbolic.Expr) bool { return prover.Holds(condition.Neg().Plus(-1)) }
	return prover.Holds(gap.Plus(-from.Size)) || prover.Holds(gap.Neg().Plus(-to.Size)) || slices.ContainsFunc(conditions, fails)
}

// solve returns the parts of a vector that it cannot rule out, and whether the accesses are sure to meet.
func (p pair) solve(start vector) (vectors []vector, meets bool) {
	vectors = p.directionsOf(start, 0)
	for level := range start {
		for _, v := range vectors {
			v[level] = p.narrowed(v, level)
		}
		vectors = slices.DeleteFunc(vectors, p.rulesOut) // A known distance can settle what a range left open.
	}
	return vectors, len(vectors) > 0 && p.alwaysMeets(vectors)
}

// alwaysMeets reports whether the addresses overlap at the distances
// on which all vectors agree, whatever the iterations of the other loops.
func (p pair) alwaysMeets(vectors []vector) bool {
	agreed := slices.Clone(vectors[0])
	for level, s := range agreed {
		if s.lo != s.hi || !all(vectors, func(v vector) bool { return v[level] == s }) {
			agreed[level] = anyDistance
		}
	}
	from, to := p.at(agreed)
	gap, isConstant := to.address.Sub(from.address).Int64()
	return isConstant && bytesOverlap(gap, from.Access, to.Access)
}

// directionsOf splits a vector by direction, from one level inward.
func (p pair) directionsOf(v vector, level int) []vector {
	switch {
	case p.rulesOut(v):
		return nil
	case level == len(v):
		return []vector{v}
	case v[level] != anyDistance:
		return p.directionsOf(v, level+1)
	}
	var vectors []vector
	for _, direction := range directions {
		vectors = append(vectors, p.directionsOf(v.with(level, direction), level+1)...)
	}
	return vectors
}

// narrowed returns the one distance that a level can have, or else its span as it is.
func (p pair) narrowed(v vector, level int) span {
	const farthest = 1 << 12 // No vector or block of iterations is so long that a greater distance would matter.
	whole := v[level]
	if whole.lo == whole.hi {
		return whole
	}
	part := func(near, far int64) span {
		if whole.lo > 0 {
			return span{near, far}
		}
		return span{-far, -near}
	}
	noneBeyond := func(distance int) bool { return p.rulesOut(v.with(level, part(int64(distance)+1, MaxIterations))) }
	if !noneBeyond(farthest) {
		return whole
	}
	limit := 1 // Most distances are short, so the search starts there.
	for !noneBeyond(limit) {
		limit *= 2
	}
	nearest := limit/2 + 1
	distance := int64(nearest + sort.Search(limit-nearest, func(i int) bool { return noneBeyond(nearest + i) }))
	if distance > 1 && !p.rulesOut(v.with(level, part(1, distance-1))) {
		return whole
	}
	return part(distance, distance)
}
