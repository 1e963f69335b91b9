package report

import (
	"slices"

	"loopls/loop"
)

// A Grade is a loop's outcome in one word, for colours, signs and filters.
type Grade string

// The grades.
const (
	Done    Grade = "done"
	Partly  Grade = "partly"  // Some copies only, under a guard, or with a warning.
	Refused Grade = "refused" // The compiler tried, and something stopped it.
	Neutral Grade = "neutral" // Nothing was to be gained: an outer loop, dead code, a pass switched off.
)

// Grades lists the grades in the order in which counts are shown.
var Grades = []Grade{Done, Partly, Refused, Neutral}

// Outcome grades a loop by its main copies, hints and warnings.
func Outcome(l loop.Loop) Grade {
	var won, lost, flawed bool
	for _, c := range l.MainCopies() {
		if deadVector(l, c) {
			lost = true
			continue
		}
		for _, p := range phrases(c) {
			won = won || isSuccess(p)
			lost = lost || p.refusal != nil && !expected(p.refusal.Code)
		}
		v, _ := loop.Find[loop.Vectorized](c)
		flawed = flawed || v.Guard.Known()
	}
	ignored := slices.ContainsFunc(l.Hints, func(h loop.Hint) bool { return h.Status != loop.Honored })
	switch {
	case won && (lost || flawed || ignored || len(l.Warnings) > 0):
		return Partly
	case won:
		return Done
	case lost || ignored:
		return Refused
	}
	return Neutral
}

var successes = []loop.Pass{loop.PassVectorize, loop.PassSIMD, loop.PassIdiom, loop.PassHardwareLoop, loop.PassPolly}

func isSuccess(p phrase) bool {
	return p.refusal == nil && (slices.Contains(successes, p.pass) || p.verb == "fully unrolled")
}

// expected refusals surprise nobody who knows the code and its flags.
func expected(c loop.Code) bool {
	return c == loop.OuterLoop || c == loop.NotCompiled || c == loop.Disabled || c == loop.NestDepth
}

// actionable refusals are those that a change to the source or the flags can lift.
func actionable(c loop.Code) bool {
	return !expected(c) && c != loop.NotProfitable && c != loop.Other
}
