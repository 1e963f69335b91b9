package loop

import "slices"

// A Grade is a loop's outcome in one word, for colours, signs and filters.
type Grade string

// The grades.
const (
	GradeDone    Grade = "done"
	GradePartly  Grade = "partly"  // Some copies only, under a guard, to no gain, or with an alarm.
	GradeRefused Grade = "refused" // The compiler tried, and something stopped it.
	GradeNeutral Grade = "neutral" // Nothing was to be gained: an outer loop, dead code, a pass switched off.
)

// Grades lists the grades in the order in which counts are shown.
var Grades = []Grade{GradeDone, GradePartly, GradeRefused, GradeNeutral}

// Grade judges a loop by its main copies, hints and warnings.
func (l Loop) Grade() Grade {
	var succeeded, failed, qualified, someVector, someScalar bool
	for _, c := range l.MainCopies() {
		if l.VectorBodyNeverRuns(c) {
			failed = true
			continue
		}
		verdicts := c.Verdicts()
		succeeded = succeeded || slices.ContainsFunc(verdicts, Verdict.IsSuccess)
		failed = failed || slices.ContainsFunc(verdicts, Verdict.IsFailure)
		qualified = qualified || c.Guard().Known() || c.NoGain != ""
		someVector = someVector || c.Has(PassVectorize)
		someScalar = someScalar || !c.NeedsNoVectorizer() && !c.Has(PassDelete) && c.IsCompiled()
	}
	qualified = qualified || someVector && someScalar
	failed = failed || slices.ContainsFunc(l.Hints, func(h Hint) bool { return h.Status != Honored })
	switch {
	case succeeded && (failed || qualified || len(l.Warnings) > 0):
		return GradePartly
	case succeeded:
		return GradeDone
	case failed:
		return GradeRefused
	}
	return GradeNeutral
}

// And returns the grade of a loop that has this grade on one target and the other on another.
func (g Grade) And(other Grade) Grade {
	switch {
	case g == GradeNeutral:
		return other
	case other == GradeNeutral || g == other:
		return g
	}
	return GradePartly
}

// Warns reports whether the loop has a warning with one of the codes.
func (l Loop) Warns(codes ...WarningCode) bool {
	return slices.ContainsFunc(l.Warnings, func(w Warning) bool { return slices.Contains(codes, w.Code) })
}

// IsCompiled reports whether the compiler generated any function that holds the loop.
func (l Loop) IsCompiled() bool { return slices.ContainsFunc(l.Copies, Copy.IsCompiled) }

// VectorBodyNeverRuns reports whether c is the copy that a DeadVectorLoop warning is about. The
// warning names no copy, so among several only one whose loop is gone is known to be meant.
func (l Loop) VectorBodyNeverRuns(c Copy) bool {
	v, vectorized := Find[Vectorized](c)
	return vectorized && l.Warns(DeadVectorLoop) && (v.Folded || len(l.MainCopies()) == 1)
}
