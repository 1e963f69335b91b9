package advice

import (
	"cmp"
	"math"
	"slices"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/internal/lists"
	"loopls/loop"
)

// A measure says how a goal is judged.
type measure struct {
	score func(loop.Loop) float64 // A fix must raise it. Nil if only speed counts.
	gain  string                  // What the loop's headline does not say of it.
	// slowest is the most cycles per element that a fix may take, as a share of those before. 0 is any.
	slowest    float64
	ranScalar  bool // The loop ran its scalar copy before, whatever its main copy is.
	lastResort bool // Such a fix is offered only if no other is.
}

const (
	// noSlower is the share by which estimates must differ to be told apart. They do a little even for equal bodies.
	noSlower = 1.05
	// faster is asked of a fix that gains nothing but speed, or that overrules clang's own estimate.
	faster = 0.9
	// pays keeps out vector code that never runs, or that is no better than the scalar code was.
	pays = 0.98
	// worthNewCode is asked of a fix that rewrites the loop, since someone must review it.
	worthNewCode = 0.8
)

var goals = map[rewrite.Goal]measure{
	rewrite.VectorCode:      {score: share(gainsFromVectors), slowest: pays},
	rewrite.HardwareLoop:    {score: share(hasHardwareLoop), slowest: noSlower},
	rewrite.TailPredicated:  {score: share(loop.Copy.IsTailPredicated), slowest: noSlower},
	rewrite.NoChecks:        {score: share(isUnchecked), slowest: noSlower, gain: "no overlap checks"},
	rewrite.NoGuard:         {score: share(isUnguarded), slowest: faster, ranScalar: true},
	rewrite.Aligned:         {score: fewUnaligned, slowest: faster, gain: "fewer unaligned accesses"},
	rewrite.Contiguous:      {score: fewScattered, slowest: faster},
	rewrite.UnrolledVectors: {score: share(isVectorCode), slowest: faster},
	rewrite.FewerPackets:    {score: fewPackets, slowest: faster},
	rewrite.Speed:           {slowest: worthNewCode},
	rewrite.FewerSpills:     {slowest: faster, gain: "fewer spills"},
	// An author who asks for a hint, and one whose results are wrong, does not ask what it costs.
	rewrite.HonoredHints: {score: fewFlaws, gain: "hint honored"},
	rewrite.RightResults: {score: fewFlaws, gain: "right results"},
	// A removal must leave no flaw behind.
	rewrite.RealVectors:    {score: noFlaws, slowest: noSlower},
	rewrite.NoIgnoredHints: {score: noFlaws, slowest: noSlower, lastResort: true},
}

// reached reports whether a loop that was before has gained a goal as after, at no cost in its hints.
func reached(goal rewrite.Goal, before, after loop.Loop) bool {
	score := goals[goal].score
	gained := score == nil || score(after) > score(before)
	if goal == rewrite.VectorCode && before.HasBadVectorCode() {
		gained = score(after) > 0 // The vector code that it had does not count.
	}
	return gained && !after.HasBadVectorCode() && flaws(after) <= flaws(before)
}

// gainer returns the loop of a result that has reached a goal, which the old loop had not. In a new nest, that is
// the one that runs most of those that do the bulk. It is enough, since a split may leave a scalar part.
func gainer(goal rewrite.Goal, old loop.Loop, r *result) (loop.Loop, bool) {
	if !r.scope.restructures() {
		return r.loop, reached(goal, old, r.loop)
	}
	gained := func(p part) bool { return p.bulk && reached(goal, old, p.Loop) }
	// A loop that the nest had before, and that was as good then, is no gain.
	gainers, known := lists.Filter(r.parts, gained), lists.Filter(r.oldParts, gained)
	isSpoiled := func(p part) bool { return p.Warns(loop.WrongCode, loop.Scalarized) || p.bulk && p.HasBadVectorCode() }
	if len(gainers) <= len(known) || slices.ContainsFunc(r.parts, isSpoiled) {
		return r.loop, false
	}
	return busiest(gainers).Loop, true
}

// keepsVectors reports whether a result is what a plan for a goal set out to get. Only a change of hints may
// cure bad vector code by leaving the loop scalar: new code is not worth that.
func keepsVectors(goal rewrite.Goal, plan edit.Plan, after loop.Loop) bool {
	forVectors := goal == rewrite.Speed || goal == rewrite.RealVectors && !plan.ChangesHints()
	return !forVectors || slices.ContainsFunc(after.MainCopies(), isVectorCode)
}

// busiest returns the first of the parts that run most.
func busiest(parts []part) part {
	return slices.MaxFunc(parts, func(a, b part) int { return cmp.Compare(a.share, b.share) })
}

// share scores a loop by how many of the places that run it have a copy that passes a test.
func share(passes func(loop.Copy) bool) func(loop.Loop) float64 {
	count := func(copies []loop.Copy) int { return len(lists.GroupBy(copies, loop.Copy.Instance)) }
	return func(l loop.Loop) float64 {
		copies := lists.Filter(l.MainCopies(), func(c loop.Copy) bool { return !c.Has(loop.PassDelete) })
		return float64(count(lists.Filter(copies, passes))) / float64(max(count(copies), 1))
	}
}

func hasHardwareLoop(c loop.Copy) bool { return c.Has(loop.PassHardwareLoop) }

func gainsFromVectors(c loop.Copy) bool { return c.NeedsNoVectorizer() && c.NoGain != loop.SumInOrder }

// isVectorCode includes what a full unrolling left.
func isVectorCode(c loop.Copy) bool {
	unrolled, _ := loop.Find[loop.Unrolled](c)
	return c.NeedsNoVectorizer() || unrolled.Code == loop.AllVector
}

// fewScattered scores vector code by its accesses, and scalar code lowest.
func fewScattered(l loop.Loop) float64 {
	if !slices.ContainsFunc(l.MainCopies(), isVectorCode) {
		return math.Inf(-1)
	}
	return -float64(len(l.ScatteredAccesses()))
}

// fewUnaligned scores a loop by the accesses that its vector code must realign.
func fewUnaligned(l loop.Loop) (score float64) {
	for _, c := range l.MainCopies() {
		if c.Machine != nil {
			score -= float64(len(c.Machine.Unaligned))
		}
	}
	return score
}

// fewPackets scores a loop by its quickest hardware loop, and one without any lowest.
func fewPackets(l loop.Loop) float64 {
	best := math.Inf(-1)
	for _, c := range l.MainCopies() {
		if hasHardwareLoop(c) && c.Machine != nil && !c.Machine.Partial {
			best = max(best, -c.Machine.PacketsPerElement())
		}
	}
	return best
}

func isUnchecked(c loop.Copy) bool {
	v, _ := loop.Find[loop.Vectorized](c)
	return c.NeedsNoVectorizer() && !v.OverlapChecks
}

func isUnguarded(c loop.Copy) bool { return c.NeedsNoVectorizer() && c.Guard().IsZero() }

// flaws counts a loop's ignored hints and its warnings. Reordered floats are a promise instead.
func flaws(l loop.Loop) int {
	return len(l.IgnoredHints()) + len(lists.Filter(l.Warnings, func(w loop.Warning) bool { return w.Code != loop.ReordersFloats }))
}

func fewFlaws(l loop.Loop) float64 { return -float64(flaws(l)) }

func noFlaws(l loop.Loop) float64 { return max(fewFlaws(l), -1) }
