package cost

import (
	"math"
	"slices"

	"loopls/loop"
)

// A Run says under which conditions a loop is priced.
type Run struct {
	Trip   int
	Scalar bool // The vector code's run-time checks fail.
	Ideal  bool // The data is in the first-level cache, and has a pattern that the CPU's branch prediction learns.
}

// A body is one copy of a loop with its generated code.
type body struct {
	loop.Copy
	cycles   float64 // For one pass, or for all iterations of a copy that is no loop.
	elements int     // Of one pass. 0 for a copy that is no loop.
}

// libraryCycles is what memset or memcpy take for one element, at four bytes each and 32 in a cycle.
const libraryCycles = 0.125

// bodies returns the copies that have a price.
func (r Run) bodies(in loop.Inspection) []body {
	var list []body
	for i, b := range in.Copies {
		switch c := in.Loop.Copies[i]; {
		case b.Instructions > 0:
			list = append(list, body{c, r.cycles(b.Price), max(b.Elements, 1)})
		case c.Role != loop.Main:
		case c.IsReplaced():
			list = append(list, body{c, libraryCycles * float64(r.Trip), 0})
		case b.Price.Cycles > 0:
			list = append(list, body{c, b.Price.Cycles + straightCycles, 0})
		}
	}
	return list
}

// shortRun is the most iterations whose data is sure to stay in the first-level cache.
const shortRun = 256

func (r Run) cycles(p loop.Price) float64 {
	switch {
	case r.Ideal:
		return p.Cycles
	case r.Trip <= shortRun:
		return p.Cycles + p.Mispredicted
	}
	return p.Cycles + p.Mispredicted + p.Memory
}

// exit returns the cycles that a loop loses where it ends. No branch predictor learns a long count.
func (r Run) exit() float64 {
	if r.Ideal || r.Trip <= shortRun {
		return 0
	}
	return mispredictionCycles
}

// PerIteration returns the cycles for one iteration of the source, without those of its inner loops. It is averaged over
// the places that run the loop, and is 0 if there is no code to tell it from.
func (r Run) PerIteration(in loop.Inspection) float64 {
	all := r.bodies(in)
	total, places := 0.0, map[loop.Instance]bool{}
	for _, b := range all {
		if b.Role != loop.Main {
			continue
		}
		places[b.Instance()] = true
		var rest []body
		alternatives := 0
		for _, other := range all {
			switch {
			case other.Instance() != b.Instance():
			case other.Role != loop.Main:
				rest = append(rest, other)
			default:
				alternatives++
			}
		}
		// The parts of a distributed loop all run. Of other main copies, one does.
		if b.Has(loop.PassDistribute) {
			alternatives = 1
		}
		total += (r.whole(b, rest) + r.exit()) / float64(alternatives)
	}
	return total / float64(r.Trip*max(len(places), 1))
}

// The cycles that lie outside the bodies. tools/bench/explore holds them against a real machine.
const (
	entryCycles    = 2.0 // To test for a loop, set it up and leave it.
	combineCycles  = 1.0 // For each step that joins the lanes and parts of a reduction.
	straightCycles = 2.0 // For straight code to get its first operands, however few instructions it has.
	overlapCycles  = 1.0 // To test one pair of pointers.
)

// whole returns the cycles for all iterations of a main copy, with the rest that it leaves to other copies.
func (r Run) whole(b body, rest []body) float64 {
	v, vectorized := loop.Find[loop.Vectorized](b.Copy)
	fallsBack := vectorized && (r.Scalar || v.Exceeds(r.Trip))
	scalar := slices.DeleteFunc(slices.Clone(rest), func(other body) bool { return other.elements == v.EpilogueWidth })
	switch {
	case b.elements == 0 && (!fallsBack || len(scalar) == 0):
		return b.cycles
	case fallsBack:
		return b.finish(r.Trip, scalar)
	}
	passes := r.Trip / b.elements
	if vectorized {
		passes = v.Passes(r.Trip, b.elements)
	}
	cycles, left := float64(passes)*b.cycles, max(r.Trip-passes*b.elements, 0)
	combine := 0.0
	if slices.ContainsFunc(v.Carried, func(c loop.Carried) bool { return c.Kind == "reduction" }) {
		combine = combineCycles
	}
	if passes > 0 {
		cycles += entryCycles + overlapCycles*float64(len(v.Overlaps))
		cycles += combine * (math.Log2(float64(max(v.Width, 1))) + float64(max(v.Interleave, 1)-1))
	}
	hasOwnEstimate := slices.ContainsFunc(rest, func(r body) bool { return r.elements == v.EpilogueWidth })
	if v.EpilogueWidth > 0 && left >= v.EpilogueWidth && !hasOwnEstimate {
		// This epilogue does the work of one vector, and waits as long for a reduction.
		pass := max(b.cycles/float64(max(v.Interleave, 1)), 1)
		if combine > 0 {
			pass = max(pass, b.cycles/2)
		}
		cycles += entryCycles + combine*math.Log2(float64(v.EpilogueWidth)) + float64(left/v.EpilogueWidth)*pass
		left %= v.EpilogueWidth
	}
	return cycles + b.finish(left, rest)
}

// finish returns the cycles for the iterations that the main copy leaves over.
func (b body) finish(left int, rest []body) (cycles float64) {
	// Without a loop for them, they are straight-line code that costs what one vector or one iteration does.
	v, vectorized := loop.Find[loop.Vectorized](b.Copy)
	single := b.cycles / float64(max(b.elements, 1))
	if vectorized {
		single = b.cycles / float64(max(v.Interleave, 1))
	}
	for _, r := range slices.SortedStableFunc(slices.Values(rest), func(x, y body) int { return y.elements - x.elements }) {
		if single = r.cycles / float64(r.elements); left >= r.elements {
			cycles += entryCycles + float64(left/r.elements)*r.cycles
			left %= r.elements
		}
	}
	return cycles + float64(left)*single
}
