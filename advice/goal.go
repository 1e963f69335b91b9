package advice

import (
	"slices"

	"loopls/loop"
)

// A goal is what a fix must gain.
type goal struct {
	score func(loop.Loop) float64 // A fix must raise it. Nil if only speed counts.
	gain  string                  // What the loop's headline does not say of it.
	// slowest is the most cycles per element that a fix may take, as a share of those before. 0 is any.
	slowest float64
	scalar  bool // The loop ran its scalar copy before, whatever its main copy is.
	spills  bool // The loop must have spilled before.
}

const (
	// noSlower is the share by which estimates must differ to be told apart. They do a little even for equal bodies.
	noSlower = 1.05
	// faster is asked of a fix that gains nothing but speed, or that overrules clang's own estimate.
	faster = 0.9
)

var (
	vectorCode   = goal{score: share(isVector), slowest: noSlower}
	hardwareLoop = goal{score: share(hasHardwareLoop), slowest: noSlower}
	noChecks     = goal{score: share(isUnchecked), slowest: noSlower, gain: "no overlap checks"}
	noGuard      = goal{score: share(isUnguarded), slowest: faster, scalar: true}
	aligned      = goal{slowest: faster, gain: "aligned accesses"}
	fewerSpills  = goal{slowest: faster, spills: true, gain: "fewer spills"}
	// An author who asks for a hint, and one whose results are wrong, does not ask what it costs.
	meantHints   = goal{score: flawless, gain: "hint honored"}
	rightCode    = goal{score: flawless, gain: "right results"}
	workingHints = goal{score: func(l loop.Loop) float64 { return max(flawless(l), -1) }, slowest: noSlower}
)

// share scores a loop by how many of the places that run it have a copy that passes a test.
func share(passes func(loop.Copy) bool) func(loop.Loop) float64 {
	return func(l loop.Loop) float64 {
		var all, passing []instance
		for _, c := range l.MainCopies() {
			if c.Has(loop.PassDelete) {
				continue
			}
			if all = union(all, instanceOf(c)); passes(c) {
				passing = union(passing, instanceOf(c))
			}
		}
		return float64(len(passing)) / float64(max(len(all), 1))
	}
}

// An instance is one place that runs a source loop: its own function, or a call that it was inlined at.
type instance struct {
	symbol string
	call   loop.Position
}

func instanceOf(c loop.Copy) instance { return instance{c.Symbol, c.Call} }

// isVector counts a call of memset or memcpy too: nothing is left to gain.
func isVector(c loop.Copy) bool {
	simd, isSIMD := loop.Find[loop.SIMD](c)
	return c.Has(loop.PassVectorize) || isSIMD && !simd.Partial || c.Has(loop.PassIdiom) && c.Block == ""
}

func hasHardwareLoop(c loop.Copy) bool { return c.Has(loop.PassHardwareLoop) }

func isUnchecked(c loop.Copy) bool {
	v, _ := loop.Find[loop.Vectorized](c)
	return isVector(c) && !v.OverlapChecks
}

func isUnguarded(c loop.Copy) bool {
	v, _ := loop.Find[loop.Vectorized](c)
	return isVector(c) && v.Guard.IsZero()
}

// flaws counts a loop's ignored hints and its warnings. Reordered floats are a promise instead.
func flaws(l loop.Loop) int {
	count := len(slices.DeleteFunc(slices.Clone(l.Hints), func(h loop.Hint) bool { return h.Status != loop.Ignored }))
	return count + len(slices.DeleteFunc(slices.Clone(l.Warnings), func(w loop.Warning) bool { return w.Code == loop.ReordersFloats }))
}

func flawless(l loop.Loop) float64 { return -float64(flaws(l)) }

// isHollow reports whether a loop's vector code is wrong, or is vector code in name only.
func isHollow(l loop.Loop) bool {
	return warns(l, loop.WrongCode, loop.Scalarized, loop.DeadVectorLoop)
}

// reached reports whether a loop that was before has gained the goal as after, at no cost in its hints.
func (g *goal) reached(before, after loop.Loop) bool {
	gained := g.score == nil || g.score(after) > g.score(before) || g == &vectorCode && isHollow(before) && g.score(after) > 0
	return gained && !isHollow(after) && flaws(after) <= flaws(before)
}
