package loop

import "slices"

// An Aspect is one respect in which a loop can get better or worse.
type Aspect string

// The aspects, under the names that reports give them.
const (
	AspectVectorization   Aspect = "vectorization"
	AspectWidth           Aspect = "width"
	AspectReduction       Aspect = "reduction" // Whether a vector loop adds its lanes in order, one at a time.
	AspectGuard           Aspect = "guard"
	AspectHardwareLoop    Aspect = "hardware-loop"
	AspectTailPredication Aspect = "tail-predication"
	AspectPipeline        Aspect = "pipeline"
	AspectSpills          Aspect = "spills"
	AspectHint            Aspect = "hint"
	AspectWarning         Aspect = "warning"     // A new warning of bad vector code.
	AspectUnoptimized     Aspect = "unoptimized" // The build no longer optimizes.
	AspectOther           Aspect = "summary"     // Any other difference in results or causes.
)

// A comparer finds how the copies of a loop in one function differ in one aspect.
type comparer func(copyPair, CompareOptions) (d Difference, differs bool)

// comparers has a row for each aspect of a copy. report has the words for each.
var comparers = []comparer{
	measure{AspectVectorization, vectorScore}.compare,
	measure{AspectWidth, widthScore}.compare,
	measure{AspectReduction, reductionScore}.compare,
	compareGuards,
	measure{AspectHardwareLoop, hardwareLoopScore}.compare,
	measure{AspectTailPredication, tailPredicationScore}.compare,
	measure{AspectPipeline, pipelineScore}.compare,
	measure{AspectSpills, spillScore}.compare,
}

// A measure scores one aspect of a copy. Higher is better.
type measure struct {
	aspect Aspect
	score  func(InUnit, Copy) (score int, applies bool)
}

func point(has bool) int {
	if has {
		return 1
	}
	return 0
}

// vectorScore takes any vector code for as good as any other, and a library call too.
func vectorScore(l InUnit, c Copy) (int, bool) {
	unrolled, _ := Find[Unrolled](c)
	runsVectors := c.IsVectorCode() && !l.VectorBodyNeverRuns(c)
	if runsVectors || c.IsReplaced() || unrolled.Full && l.insideVectorLoop() {
		return 1, true
	}
	return 0, c.IsCompiled() && !c.Has(PassDelete)
}

func (l InUnit) insideVectorLoop() bool {
	return slices.ContainsFunc(l.Unit.Loops, func(outer Loop) bool {
		encloses := outer.Depth < l.Depth && outer.Line <= l.Line && l.Line <= outer.End.Line && outer.Function == l.Function
		return encloses && slices.ContainsFunc(outer.MainCopies(), Copy.IsVectorCode)
	})
}

// widthScore counts a scalable vector at its least width.
func widthScore(_ InUnit, c Copy) (int, bool) {
	v, vectorized := Find[Vectorized](c)
	return v.Width, vectorized
}

// reductionScore applies to vector loops that reduce. It goes by Carried, which every stored report has.
func reductionScore(_ InUnit, c Copy) (int, bool) {
	v, _ := Find[Vectorized](c)
	inOrder := slices.ContainsFunc(v.Carried, func(carried Carried) bool { return carried.Ordered })
	return point(!inOrder), len(v.Carried) > 0
}

// hardwareLoopScore applies to the copies that the backend saw as loops.
func hardwareLoopScore(_ InUnit, c Copy) (int, bool) {
	converted := c.Has(PassHardwareLoop)
	return point(converted), converted || c.Refusal(PassHardwareLoop) != nil && c.IsCompiled()
}

// pipelineScore applies to hardware loops only, so that losing one is not counted twice.
func pipelineScore(_ InUnit, c Copy) (int, bool) {
	return point(c.Has(PassPipeline)), c.Has(PassHardwareLoop)
}

func spillScore(_ InUnit, c Copy) (int, bool) { return -c.SpillsAndReloads(), c.Spills != nil }

type scoredCopy struct {
	Copy
	score int
}

// worstFirst returns the copies to which the measure applies.
func (m measure) worstFirst(set copySet) []scoredCopy {
	var list []scoredCopy
	for _, c := range set.copies {
		if score, applies := m.score(set.of, c); applies {
			list = append(list, scoredCopy{c, score})
		}
	}
	slices.SortStableFunc(list, func(a, b scoredCopy) int { return a.score - b.score })
	return list
}

// compare holds the worst copies against each other, and the best. A loss in either counts.
func (m measure) compare(pair copyPair, options CompareOptions) (d Difference, differs bool) {
	if m.aspect == AspectSpills && !options.Spills {
		return Difference{}, false
	}
	before, after := m.worstFirst(pair.before), m.worstFirst(pair.after)
	if len(before) == 0 || len(after) == 0 {
		return Difference{}, false
	}
	type match struct{ was, is scoredCopy }
	worstBefore, bestBefore := before[0], before[len(before)-1]
	worstAfter, bestAfter := after[0], after[len(after)-1]
	matches, gainsCount := []match{{worstBefore, worstAfter}, {bestBefore, bestAfter}}, true
	if pair.callsChanged() {
		// Any copy may be one that came or went, so only what holds whichever it was counts.
		stayed := min(len(before), len(after))
		matches = []match{{worstBefore, after[len(after)-stayed]}, {before[stayed-1], bestAfter}}
		gainsCount = worstAfter.score > bestBefore.score
	}
	for _, x := range matches {
		if x.is.score < x.was.score {
			return Difference{Aspect: m.aspect, Direction: Lost, Before: x.was.Copy, After: x.is.Copy}, true
		}
	}
	for _, x := range matches {
		if x.is.score > x.was.score && gainsCount {
			return Difference{Aspect: m.aspect, Direction: Gained, Before: x.was.Copy, After: x.is.Copy}, true
		}
	}
	return Difference{}, false
}
