package clang

import (
	"fmt"
	"regexp"
	"strconv"

	"loopls/explain/hints"
	"loopls/loop"
)

// How OpenMP shares a loop's iterations decides whether its vector code runs, and can be why it has none.

// fixedChunks reads a schedule whose chunks all have one size. With the `simd` modifier, clang rounds that up to a vector.
var fixedChunks = regexp.MustCompile(`^(?:(?:non)?monotonic ?: ?)?(?:dynamic|(?:dynamic|static) ?, ?(\d+))$`)

// longestShare returns the most iterations that a thread runs at a time, and what sets that limit.
func longestShare(trip loop.Trip, pragmas []hints.Pragma) (most int, why string, limited bool) {
	for _, p := range pragmas {
		for _, option := range p.Options {
			if m := fixedChunks.FindStringSubmatch(option.Value); option.Name == "schedule" && m != nil {
				size, _ := strconv.Atoi(m[1]) // Without one, it is 1.
				return max(size, 1), fmt.Sprintf("`schedule(%s)` gives a thread %d at a time", option.Value, max(size, 1)), true
			}
		}
	}
	most, limited = trip.Expr.Int()
	return most, fmt.Sprintf("the threads have %d between them", most), limited
}

// starvedVectors warns of a vector loop that needs more iterations than a thread is given at a time.
func starvedVectors(l loop.Loop, pragmas []hints.Pragma) []loop.Warning {
	most, why, limited := longestShare(l.Trip, pragmas)
	if !l.Trip.Shared || !limited {
		return nil
	}
	for _, c := range l.MainCopies() {
		v, vectorized := loop.Find[loop.Vectorized](c)
		if vectorized && v.Tail != loop.MaskedTail && most < v.MinTrip && (v.EpilogueWidth == 0 || most < v.EpilogueWidth) {
			message := fmt.Sprintf("with several threads the vector body never runs: it needs %d iterations, and %s", v.MinTrip, why)
			return []loop.Warning{{Code: loop.DeadVectorLoop, Message: message}}
		}
	}
	return nil
}

// underCollapse returns the cause for a nest that `collapse` made one loop. What
// seems to be a dependence, a stride or a cost there comes from the divisions.
func underCollapse(reason loop.Reason) loop.Reason {
	symptom := reason.Code == loop.Dependence || reason.Code == loop.Stride || reason.Code == loop.NotProfitable
	if !symptom || reason.Proven {
		return reason
	}
	return loop.Reason{
		Code: loop.NotAffine, Detail: loop.CollapsedNest, Clang: reason.Clang,
		Message: "`collapse` makes the nest one loop, which divides to get its counters, so clang sees no contiguous access",
	}
}
