// Package cost says what loops' code costs, in two ways.
//
// Fixes and hints are judged by estimated cycles. price.go prices one pass through a loop, from llvm-mca's figure and
// from what that leaves out. run.go adds up the passes of a loop's copies, for a trip count.
//
// A warning needs more certainty. This file holds a vector loop against the scalar loop that it replaces.
// It counts, and simulates nothing, so its answers are the same wherever it runs. Packets are
// cycles, but for stalls. Instructions tell time only in straight code that never waits, and only
// roughly, so there the margin is wide. In any doubt the comparison has no outcome.
package cost

import (
	"cmp"
	"slices"

	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/target"
)

// A unit is what a Pass counts.
type unit struct {
	name   string
	slower float64 // The ratio from which one loop is surely slower than another.
	same   float64 // The ratio above which it gains nothing, or 0 if the count is too rough to tell.
}

var (
	// Schedules of one loop differ by a packet in ten.
	packets = unit{name: "packets", slower: 1.1, same: 0.95}
	// Below this ratio, loops that were timed on x86-64 came out either way.
	instructions = unit{name: "instructions", slower: 1.5}
)

// A Pass is the cost of one source iteration, on the shortest and the longest path through a loop.
// The zero value is a cost that is not known.
type Pass struct {
	unit        unit
	least, most float64
}

// IsComparable reports whether the cost is known.
func (p Pass) IsComparable() bool { return p.most > 0 }

// InPackets takes a Hexagon loop's cost, which may be nil.
func InPackets(m *loop.Machine) Pass {
	if m == nil || m.Partial {
		return Pass{}
	}
	fewest := float64(cmp.Or(m.FewestPackets, m.Packets))
	return Pass{unit: packets, least: fewest / float64(max(m.Elements, 1)), most: m.PacketsPerElement()}
}

// InInstructions takes a loop that does so many source iterations in each pass.
func InInstructions(l asm.Loop, elements int, machine target.Target) Pass {
	mix := asm.MixOf(l.Instructions, machine)
	if !mix.Known || l.Nested || l.Calls || l.Branches || mix.Divisions > 0 {
		return Pass{}
	}
	each := float64(mix.Total) / float64(elements)
	return Pass{unit: instructions, least: each, most: each}
}

const (
	// bestScalar is the fewest packets for each iteration of an unrolled scalar loop, such as a plain sum.
	bestScalar = 0.6
	// bestUnrolling is the most that unrolling takes off a remainder's packets, as a share of them.
	bestUnrolling = 0.5
)

// MayLose reports whether scalar code could keep up with a vector loop whose packets are counted.
func MayLose(vector loop.Copy, remainders []loop.Copy) bool {
	own := InPackets(vector.Machine)
	farBehind := func(r loop.Copy) bool {
		return r.Machine != nil && r.Machine.Elements == 1 && InPackets(r.Machine).least*(1-bestUnrolling) > own.least
	}
	return own.least >= bestScalar && !slices.ContainsFunc(remainders, farBehind)
}

// An Outcome says how a vector loop fares against scalar code.
type Outcome int

// The outcomes.
const (
	Open Outcome = iota // It is faster, or the counts do not tell.
	Same
	Slower
)

// A Comparison is an outcome with its figures, for one source iteration.
type Comparison struct {
	Outcome        Outcome
	Unit           string
	Vector, Scalar float64
}

// Compare holds the vector loop's best case against the worst of the scalar loops that could run in its place.
func Compare(vector Pass, scalars []Pass) Comparison {
	if len(scalars) == 0 || slices.ContainsFunc(scalars, func(p Pass) bool { return !p.IsComparable() }) {
		return Comparison{}
	}
	worst := slices.MaxFunc(scalars, func(a, b Pass) int { return cmp.Compare(a.most, b.most) })
	c := Comparison{Unit: vector.unit.name, Vector: vector.least, Scalar: worst.most}
	switch ratio := c.Vector / c.Scalar; {
	case ratio >= vector.unit.slower:
		c.Outcome = Slower
	case vector.unit.same > 0 && ratio > vector.unit.same:
		c.Outcome = Same
	}
	return c
}
