package report

import (
	"fmt"
	"strconv"

	"loopls/internal/lists"
	"loopls/loop"
)

// plan says how a copy runs its iterations. Some items are empty.
func plan(c loop.Copy, trip loop.Trip) []string {
	var items []string
	if trip.Shared {
		trip = loop.Trip{Kind: loop.Unknown} // The code runs on a part of the iterations at a time.
	}
	peeled, _ := loop.Find[loop.Peeled](c)
	items = append(items, when(peeled.Count > 0, Count(peeled.Count, "iteration")+" peeled off the loop"))
	items = append(items, when(c.Has(loop.PassUnswitch), "unswitched: a condition that the loop does not change chooses this copy"))
	if v, ok := inSourceIterations(c); ok {
		items = append(items, vectorIterations(v, trip, peeled.Count), threshold(v, trip), conditions(v), unrolledVector(c, v),
			when(v.EarlyExit, "the vector body tests the early exit too"),
			when(v.Folded, "the vector loop then became straight-line code"))
		items = append(items, lists.Map(v.Carried, carriedText)...)
		return append(items, accesses(v.Accesses)...)
	}
	if u, ok := loop.Find[loop.Unrolled](c); ok && !u.Full && !c.Has(loop.PassInterleave) {
		items = append(items, fmt.Sprintf("the unrolled body does %d iterations", u.Factor)+
			when(u.Runtime, fmt.Sprintf("; a remainder does up to %d more", u.Factor-1)))
	}
	return items
}

// inSourceIterations returns a copy's vector plan, allowing for unrolling that came before it.
func inSourceIterations(c loop.Copy) (loop.Vectorized, bool) {
	v, ok := loop.Find[loop.Vectorized](c)
	if u, _ := loop.Find[loop.Unrolled](c); u.Early {
		v.Interleave *= u.Factor
	}
	return v, ok
}

func unrolledVector(c loop.Copy, v loop.Vectorized) string {
	u, _ := loop.Find[loop.Unrolled](c)
	return when(u.Factor > 1 && !u.Full && !u.Early && !v.Folded, fmt.Sprintf("unrolling puts %d vector iterations into each pass of the loop", u.Factor))
}

func step(v loop.Vectorized) int { return max(v.Width, 1) * max(v.Interleave, 1) }

// vectorIterations says how the vector body and what follows it share a loop's own count.
func vectorIterations(v loop.Vectorized, trip loop.Trip, peeled int) string {
	size := step(v)
	count, constant := trip.Expr.Int()
	exact := trip.Kind == loop.Exact && !v.EarlyExit
	switch {
	case v.Scalable:
		return fmt.Sprintf("each vector iteration does %d × vscale elements", size) + map[loop.Tail]string{
			loop.MaskedTail: "; the last is masked, so none is left over", loop.RemainderTail: "; a remainder loop does the rest",
		}[v.Tail]
	case exact && constant && v.Passes(count, size) > 0:
		return shareOut(forConstant(v, count, peeled), count, peeled)
	case v.Tail == loop.MaskedTail:
		return fmt.Sprintf("each vector iteration does %d elements; the last is masked, so none is left over", size)
	}
	left := when(v.Tail != loop.NoTail, fmt.Sprintf("up to %d", size-1))
	if kept := v.Reserved - peeled; kept > 0 {
		left = fmt.Sprintf("%d to %d", kept, kept+size-1)
	}
	if exact && !constant && v.Reserved == 0 {
		return fmt.Sprintf("%s vector iterations of %d elements, %s", code(quotient(trip.Expr, size).String()), size, leftOver(v, left))
	}
	return fmt.Sprintf("each vector iteration does %d elements, %s", size, leftOver(v, left))
}

// forConstant completes the plan of code that was made for one count. It has no test that shows a reserved
// last iteration, but a remainder where the count leaves none does.
func forConstant(v loop.Vectorized, count, peeled int) loop.Vectorized {
	if v.Tail == loop.RemainderTail && v.Reserved == peeled && (count-peeled)%step(v) == 0 {
		v.Reserved++
	}
	return v
}

// shareOut says how many vector iterations a count makes, and how many it leaves.
func shareOut(v loop.Vectorized, count, peeled int) string {
	passes := v.Passes(count, step(v))
	runs := fmt.Sprintf("%s of %d elements", Count(passes, "vector iteration"), step(v))
	if v.Tail == loop.MaskedTail && v.Reserved > peeled {
		return runs + "; a mask covers the last, with " + leftOver(v, strconv.Itoa(v.Reserved-peeled))
	} else if v.Tail == loop.MaskedTail {
		return runs + "; a mask covers the last, so none is left over"
	}
	left := count - peeled - passes*step(v)
	if left < v.EpilogueWidth+v.Reserved-peeled {
		v.EpilogueWidth = 0
	}
	return runs + ", " + leftOver(v, when(left > 0, strconv.Itoa(left)))
}

// quotient keeps a count in one piece, as in (4 * n) / 32, where C would need no parentheses.
func quotient(count loop.Expr, divisor int) loop.Expr {
	if count.Op == loop.OpMultiply || count.Op == loop.OpDivide || count.Op == loop.OpDereference {
		count = loop.Verbatim(count.String())
	}
	return loop.Compose(loop.OpDivide, count, loop.Int(int64(divisor)))
}

func leftOver(v loop.Vectorized, count string) string {
	switch {
	case count == "":
		return "none left over"
	case v.EpilogueWidth > 0:
		return fmt.Sprintf("%s left over for a vector loop of width %d, then scalar code", count, v.EpilogueWidth)
	}
	return count + " left over for scalar code"
}

func threshold(v loop.Vectorized, trip loop.Trip) string {
	// With a constant count the code has no test from which to read it.
	if count, ok := trip.Constant(); ok && count >= v.MinTrip && !v.Scalable {
		return ""
	}
	return when(v.MinTrip > 1, fmt.Sprintf("the vector body needs a trip count of at least %d", v.MinTrip)+when(v.Scalable, ", and more on wider hardware"))
}

func conditions(v loop.Vectorized) string {
	apart := when(v.OverlapChecks, "the pointers do not overlap")
	if len(v.Overlaps) > 0 {
		apart = someOf(lists.Map(v.Overlaps, func(pair [2]loop.Expr) string {
			return code(pair[0].String()) + " does not overlap " + code(pair[1].String())
		}), mostPhrases)
	}
	checked := join(", and that ", when(v.Guard.Known(), code(v.Guard.String())), apart)
	return when(checked != "", "checks at run time that "+checked+"; otherwise a scalar copy runs every iteration")
}

func carriedText(c loop.Carried) string {
	return join(" ", c.Kind, when(c.Variable.Known(), "of "+code(c.Variable.String())), parenthesized(c.Operation)) +
		when(c.Ordered, ", one lane after another to keep the rounding; `#pragma clang fp reassociate(on)` lifts that")
}

var patternWords = map[loop.Pattern]string{
	loop.Contiguous: "contiguous",
	loop.Uniform:    "the same in every lane",
	loop.Strided:    "strided",
	loop.Gathered:   "gathered or scattered",
	loop.LaneByLane: "one lane at a time",
}

func accesses(list []loop.Access) []string {
	return lists.Map(lists.GroupBy(list, func(a loop.Access) loop.Pattern { return a.Pattern }), func(group []loop.Access) string {
		var loads, stores []string
		for _, a := range group {
			if a.Store {
				stores = append(stores, code(a.Expr.String()))
			} else {
				loads = append(loads, code(a.Expr.String()))
			}
		}
		return patternWords[group[0].Pattern] + ": " + join("; ",
			when(len(loads) > 0, "reads "+someOf(lists.Distinct(loads), mostNames)), when(len(stores) > 0, "writes "+someOf(lists.Distinct(stores), mostNames)))
	})
}
