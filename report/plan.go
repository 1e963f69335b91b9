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
	if peeled, ok := loop.Find[loop.Peeled](c); ok {
		items = append(items, Count(peeled.Count, "iteration")+" peeled off the loop")
		trip = rest(trip, peeled.Count)
	}
	items = append(items, when(c.Has(loop.PassUnswitch), "unswitched: a condition that the loop does not change chooses this copy"))
	if v, ok := inSourceIterations(c); ok {
		items = append(items, vectorIterations(v, trip), threshold(v, trip), conditions(v), unrolledVector(c, v),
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
		v.Interleave, v.MinTrip = v.Interleave*u.Factor, v.MinTrip*u.Factor
	}
	return v, ok
}

// rest returns what peeling leaves of a count, if that is a constant.
func rest(trip loop.Trip, peeled int) loop.Trip {
	count, ok := trip.Expr.Int()
	if !ok {
		return loop.Trip{}
	}
	return loop.Trip{Kind: trip.Kind, Expr: loop.Int(int64(max(count-peeled, 0)))}
}

func unrolledVector(c loop.Copy, v loop.Vectorized) string {
	u, _ := loop.Find[loop.Unrolled](c)
	return when(u.Factor > 1 && !u.Full && !u.Early && !v.Folded, fmt.Sprintf("unrolling puts %d vector iterations into each pass of the loop", u.Factor))
}

// AtTrip says how each main copy would run a given number of iterations.
func AtTrip(l loop.Loop, count int) Section {
	var items []string
	for _, c := range l.MainCopies() {
		peeled, _ := loop.Find[loop.Peeled](c)
		left := max(count-peeled.Count, 0)
		texts := hexagonShares(c, l.Copies, loop.Trip{Kind: loop.Exact, Expr: loop.Int(int64(left))})
		if l.VectorBodyNeverRuns(c) {
			texts = []string{"scalar code runs every iteration"}
		} else if texts == nil {
			texts = []string{iterationsAt(c, left)}
		}
		texts[0] = when(peeled.Count > 0, fmt.Sprintf("%d peeled off, then ", peeled.Count)) + texts[0]
		for _, text := range texts {
			items = append(items, when(len(loop.Functions(l.Copies)) > 1, "in "+code(c.Function)+": ")+text)
		}
	}
	return Section{Title: fmt.Sprintf("At a trip count of %d", count), Items: lists.Distinct(items)}
}

func iterationsAt(c loop.Copy, count int) string {
	v, vectorized := inSourceIterations(c)
	u, _ := loop.Find[loop.Unrolled](c)
	switch {
	case vectorized && v.Tail != loop.MaskedTail && count < max(step(v), v.MinTrip):
		return fmt.Sprintf("the vector body never runs, since it needs %d", max(step(v), v.MinTrip)) +
			when(v.EpilogueWidth > 0 && count >= v.EpilogueWidth, fmt.Sprintf("; the vector loop of width %d after it takes over", v.EpilogueWidth))
	case vectorized:
		return vectorIterations(v, loop.Trip{Kind: loop.Exact, Expr: loop.Int(int64(count))})
	case u.Runtime && u.Factor > 0:
		return fmt.Sprintf("the unrolled body of %d iterations runs %s, %d left over", u.Factor, Count(count/u.Factor, "time"), count%u.Factor)
	}
	return "the count makes no difference to which code runs"
}

func step(v loop.Vectorized) int { return max(v.Width, 1) * max(v.Interleave, 1) }

func vectorIterations(v loop.Vectorized, trip loop.Trip) string {
	size := step(v)
	count, constant := trip.Expr.Int()
	exact := trip.Kind == loop.Exact && !v.EarlyExit
	// A body that may read past its last element always leaves some iterations to scalar code.
	keepsLast := v.MinTrip == size+1
	switch {
	case v.Scalable:
		return fmt.Sprintf("each vector iteration does %d × vscale elements", size) + map[loop.Tail]string{
			loop.MaskedTail: "; the last is masked, so none is left over", loop.RemainderTail: "; a remainder loop does the rest",
		}[v.Tail]
	case v.Tail == loop.MaskedTail && exact && constant:
		return fmt.Sprintf("%s of %d elements; a mask covers the last, so none is left over", Count((count+size-1)/size, "vector iteration"), size)
	case v.Tail == loop.MaskedTail:
		return fmt.Sprintf("each vector iteration does %d elements; the last is masked, so none is left over", size)
	case exact && constant && count >= max(size, v.MinTrip):
		left := count % size
		if left == 0 && v.Tail == loop.RemainderTail {
			left = size
		}
		return fmt.Sprintf("%s of %d elements, %s", Count((count-left)/size, "vector iteration"), size, leftOver(v, when(left > 0, strconv.Itoa(left))))
	}
	left := when(v.Tail != loop.NoTail, fmt.Sprintf("up to %d", size-1))
	if keepsLast {
		left = fmt.Sprintf("1 to %d", size)
	}
	if exact && !constant && !keepsLast {
		return fmt.Sprintf("%s vector iterations of %d elements, %s", code(quotient(trip.Expr, size).String()), size, leftOver(v, left))
	}
	return fmt.Sprintf("each vector iteration does %d elements, %s", size, leftOver(v, left))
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
