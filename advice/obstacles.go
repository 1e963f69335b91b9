package advice

import (
	"cmp"
	"slices"

	"loopls/loop"
)

const rewrite = "; only another algorithm avoids that"

// obstacles says, for each cause, why no edit was even tried.
var obstacles = map[loop.Code]string{
	loop.Dependence:           "iterations may use each other's results, and no hint can make that safe",
	loop.Recurrence:           "each iteration needs the one before" + rewrite,
	loop.MayAlias:             "no safe place was found for `restrict` or a local; that takes parameters which the file does not alias, or a plain value which the loop leaves alone",
	loop.FPReorder:            "the function counts on exact rounding, NaNs or infinities, or there is no safe place for a pragma",
	loop.Stride:               "the stride cannot be made a constant here",
	loop.Call:                 "the call must be inlined, or leave the loop",
	loop.HelperCall:           "the operation has no instruction on this CPU, so it must leave the loop",
	loop.Uncountable:          "the count must be known when the loop starts",
	loop.EarlyExit:            "the loop must run to its end" + rewrite,
	loop.Exits:                "one test at the end of the body must control the loop",
	loop.ControlFlow:          "its branches must be simple enough to become masks",
	loop.UnsupportedOperation: "the operation has no vector form",
	loop.Instrumentation:      "this build adds code to each iteration; look at a release build",
	loop.RegisterClobber:      "its inline assembly needs the loop registers",
	loop.Disabled:             "it was switched off on purpose",
}

// obstacle says why a loop has no fix, where nothing was tried. It is "" for a loop that lacks nothing.
func obstacle(l loop.Loop) string {
	switch refusals := slices.Concat(reasons(l, loop.PassHardwareLoop), reasons(l, loop.PassVectorize)); {
	case len(refusals) > 0 && refusals[0].Proven:
		return "the dependence is real, so `restrict` or `assume_safety` would give wrong results"
	case len(refusals) > 0 && refusals[0].Detail == loop.CounterMayWrap:
		return "the counter needs a wider type, which other code that uses it would notice"
	case len(refusals) > 0 && refusals[0].Detail == loop.SetsErrno:
		return "the function uses `errno`, which `-fno-math-errno` would leave unset"
	case len(refusals) > 0:
		return cmp.Or(obstacles[refusals[0].Code], "loopls knows no edit for this cause")
	case flaws(l) > 0 && len(l.Hints) == 0 && !warns(l, loop.UnknownHint):
		return "clang chose this vector code by itself, and loopls knows no edit that makes it better"
	case flaws(l) > 0:
		return "the hint is in a macro or under an `#if`, or is meant for another compiler"
	case len(checkedPairs(nil, l)) > 0:
		return "no parameter can safely be `restrict`, so the overlap checks stay"
	case guardOf(l) != "":
		return "no edit is known to lift the condition"
	}
	return ""
}

// incurable lists the causes for which nothing is ever tried.
var incurable = []loop.Code{
	loop.EarlyExit, loop.UnsupportedOperation, loop.Instrumentation, loop.Other,
	loop.HelperCall, loop.RegisterClobber,
}

// mayHaveCure spares most loops of a file their first trial. It errs towards yes.
func (s *site) mayHaveCure() bool {
	curable := func(r loop.Reason) bool {
		switch {
		case r.Detail != "":
			return r.Detail != loop.NotInlined
		case r.Code == loop.Call:
			return complexArithmetic(r) != nil
		case r.Code == loop.Uncountable || r.Code == loop.ControlFlow:
			return false
		}
		return !slices.Contains(incurable, r.Code)
	}
	hardware := reasons(s.loop, loop.PassHardwareLoop)
	refusals := slices.Concat(reasons(s.loop, loop.PassVectorize), hardware)
	if len(hardware) > 0 && len(s.pragmas) == 0 && !slices.ContainsFunc(hardware, func(r loop.Reason) bool { return !barsHardwareLoop(r) }) &&
		!s.hasFlag("-fvectorize") {
		return false
	}
	return len(refusals) == 0 || len(s.pragmas) > 0 || slices.ContainsFunc(refusals, curable) || len(checkedPairs(nil, s.loop)) > 0
}
