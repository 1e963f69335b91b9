package advice

import (
	"cmp"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

const noKnownEdit = ", and loopls knows no edit that avoids that here"

// obstacles says, for each cause, why no edit was even tried.
var obstacles = map[loop.Code]string{
	loop.Dependence:           "iterations may use each other's results" + noKnownEdit,
	loop.Recurrence:           "each iteration needs the one before" + noKnownEdit,
	loop.MayAlias:             "no safe place was found for `restrict` or a local; that takes parameters which the file does not alias, or a plain value which the loop leaves alone",
	loop.FPReorder:            "the function counts on exact rounding, NaNs or infinities, or there is no safe place for a pragma",
	loop.Stride:               "the stride cannot be made a constant here",
	loop.Call:                 "the call is in the way" + noKnownEdit,
	loop.HelperCall:           "the operation has no instruction on this CPU, so it must leave the loop",
	loop.Uncountable:          "the count must be known when the loop starts",
	loop.EarlyExit:            "the compiler does not vectorize this early exit with these flags" + noKnownEdit,
	loop.Exits:                "one test at the end of the body must control the loop",
	loop.ControlFlow:          "its branches must be simple enough to become masks",
	loop.UnsupportedOperation: "the compiler found no vector form of the operation for this CPU and these flags" + noKnownEdit,
	loop.Instrumentation:      "this build adds code to each iteration; look at a release build",
	loop.RegisterClobber:      "its inline assembly needs the loop registers",
	loop.Disabled:             "it was switched off on purpose",
}

// detailedObstacles take the place of those for the cause's code.
var detailedObstacles = map[loop.Detail]string{
	loop.UnknownDistance: "loopls cannot prove that the iterations are independent, so it offers no hint that says so",
	loop.CounterMayWrap:  "the counter needs a wider type, which other code that uses it would notice",
	loop.IndexMayWrap:    "the index needs a wider type, and no safe place was found for that",
	loop.SetsErrno:       "the function uses `errno`, which `-fno-math-errno` would leave unset",
	loop.NoVectorMath:    "no library of vector math is known for this target and these flags",
	loop.WrappingIndex:   "the index wraps, and loopls found no way to split the loop there",
	loop.ContainerLayout: "the container's elements are not contiguous" + noKnownEdit,
	loop.OpenMPRuntime:   "OpenMP's runtime is in the way" + noKnownEdit,
	loop.CollapsedNest:   "taking `collapse` off leaves the inner loop to the vectorizer, but changes how the threads share the work",
}

// obstacle says why a loop has no fix, where nothing was tried. It is "" for a loop that lacks nothing.
func obstacle(l loop.Loop) string {
	switch refusals := slices.Concat(l.Refusals(loop.PassHardwareLoop), l.Refusals(loop.PassVectorize)); {
	case len(refusals) > 0 && refusals[0].Proven:
		return "the dependence is real, so `restrict` or a pragma would give wrong results, and loopls found no other order that keeps it"
	case len(refusals) > 0 && refusals[0].Code == loop.Call && refusals[0].Obstacle.Kind != 0:
		return "the call must be inlined, or leave the loop"
	case len(refusals) > 0:
		return cmp.Or(detailedObstacles[refusals[0].Detail], obstacles[refusals[0].Code], "loopls knows no edit for this cause")
	case flaws(l) > 0 && len(l.Hints) == 0 && !l.Warns(loop.UnknownHint):
		return "the compiler chose this vector code by itself, and loopls knows no edit that makes it better"
	case flaws(l) > 0 && lists.All(l.MainCopies(), func(c loop.Copy) bool { return c.Has(loop.PassDelete) }):
		return "no loop is left for the hint to act on"
	case flaws(l) > 0:
		return "the hint is in a macro or under an `#if`, or is meant for another compiler"
	case len(l.Overlaps()) > 0:
		return "no parameter can safely be `restrict`, so the overlap checks stay"
	case l.Guard().Known():
		return "no edit is known to lift the condition"
	}
	return ""
}
