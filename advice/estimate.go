package advice

import (
	"math"
	"slices"

	"loopls/loop"
)

// A body is one copy of a loop with its generated code.
type body struct {
	loop.Copy
	cycles       float64 // For one pass.
	elements     int
	instructions int
}

// bodies returns the copies that are still loops.
func bodies(in loop.Inspection) []body {
	var list []body
	for i, b := range in.Copies {
		if b.Instructions > 0 {
			list = append(list, body{in.Loop.Copies[i], b.Cycles, max(b.Elements, 1), b.Instructions})
		}
	}
	return list
}

// issueWidth turns instructions into cycles. Most CPUs of the last ten years start about four in each.
const issueWidth = 4

// onOneScale estimates all bodies from their instruction counts if one has no cycles,
// as when it calls a function or llvm-mca is missing. It reports whether it did.
func onOneScale(inspections ...*loop.Inspection) bool {
	counted := slices.ContainsFunc(inspections, func(in *loop.Inspection) bool {
		return slices.ContainsFunc(bodies(*in), func(b body) bool { return b.cycles == 0 })
	})
	for _, in := range inspections {
		in.Copies = slices.Clone(in.Copies)
		for i := 0; counted && i < len(in.Copies); i++ {
			in.Copies[i].Cycles = float64(in.Copies[i].Instructions) / issueWidth
		}
	}
	return counted
}

func spills(in loop.Inspection) int {
	count := 0
	for _, c := range in.Loop.MainCopies() {
		count += c.SpillsAndReloads()
	}
	return count
}

// constantTrip returns the count of a loop that always has the same one, or 0.
func constantTrip(l loop.Loop) int {
	if count, ok := l.Trip.Constant(); ok {
		return count
	}
	return 0
}

// endless is a trip count at which neither start nor remainder matters.
const endless = 1 << 20

// estimate returns the cycles for one iteration of the source, averaged over the places that run the loop.
// With scalar it takes them to fail their run-time checks. It is 0 if no loop is left.
func estimate(in loop.Inspection, trip int, scalar bool) float64 {
	all := bodies(in)
	instances := map[instance]bool{}
	total := 0.0
	for _, b := range all {
		if b.Role != loop.Main {
			continue
		}
		instances[instanceOf(b.Copy)] = true
		var rest []body
		alternatives := 0
		for _, other := range all {
			switch {
			case instanceOf(other.Copy) != instanceOf(b.Copy):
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
		total += b.run(trip, rest, scalar) / float64(trip*alternatives)
	}
	return total / float64(max(len(instances), 1))
}

// The cycles that lie outside the bodies. tools/bench/explore holds them against a real machine.
const (
	entryCycles   = 2.0 // To test for a loop, set it up and leave it.
	combineCycles = 1.0 // For each step that joins the lanes and parts of a reduction.
)

// run returns the cycles for trip iterations of a main copy, with the rest that it leaves to other copies.
func (b body) run(trip int, rest []body, scalar bool) float64 {
	v, vectorized := loop.Find[loop.Vectorized](b.Copy)
	passes := trip / b.elements
	switch {
	case vectorized && (scalar || v.Exceeds(trip)):
		return b.finish(trip, rest)
	case vectorized:
		passes = v.Passes(trip, b.elements)
	}
	cycles, left := float64(passes)*b.cycles, max(trip-passes*b.elements, 0)
	combine := 0.0
	if slices.ContainsFunc(v.Carried, func(c loop.Carried) bool { return c.Kind == "reduction" }) {
		combine = combineCycles
	}
	if passes > 0 {
		cycles += entryCycles + combine*(math.Log2(float64(max(v.Width, 1)))+float64(max(v.Interleave, 1)-1))
	}
	if v.EpilogueWidth > 0 && left >= v.EpilogueWidth && !slices.ContainsFunc(rest, func(r body) bool { return r.elements == v.EpilogueWidth }) {
		// This epilogue has no estimate of its own. It does the work of one vector, and waits as long for a reduction.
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
	single := b.cycles / float64(b.elements)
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
