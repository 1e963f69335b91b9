package report

import (
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// forOptimized makes an optimized loop the heir where a scalar one is hardly more alike. New loops of one function share that much by chance.
const forOptimized = 0.25

// heirOf returns the loop that most likely does the work of one that is gone: a new loop of its function, one that has
// taken in its body, or a like one that the function has begun to call.
// siblings are the gone loops of that function, and added all new loops by function.
func (r *leftovers) heirOf(gone loop.InUnit, siblings []loop.InUnit, added map[string][]loop.InUnit) (heir loop.InUnit, found bool) {
	if gone.Origin == loop.FromCompiler || !isOptimized(gone) {
		return heir, false
	}
	best := 0.0
	consider := func(l loop.InUnit) {
		_, score := gone.Sketch.Likeness(l.Sketch)
		if isOptimized(l) {
			score += forOptimized
		}
		// A scalar outer loop says nothing: the loops inside it do the work.
		if l.Origin != loop.FromCompiler && l.IsCompiled() && (isOptimized(l) || !isOuter(l)) && (!found || score > best) {
			heir, best, found = l, score, true
		}
	}
	for _, p := range r.edited[gone.Unit] {
		neighbor := scopeOf(p.was) == scopeOf(gone)
		if neighbor && tookIn(p.was.Loop, p.is.Loop, gone.Loop) || tookInWhole(p.was.Loop, p.is.Loop, gone.Loop) {
			consider(p.is)
		}
	}
	for _, l := range r.newCallees[caller{gone.Unit, gone.Function}] {
		if common, kept := gone.Sketch.Likeness(l.Sketch); common >= alike && kept >= mostlyKept {
			consider(l)
		}
	}
	names := []string{gone.Function}
	for _, p := range r.pairs[scopeOf(gone)] {
		names = append(names, p.is.Function)
	}
	for _, name := range lists.Distinct(names) {
		for _, l := range added[name] {
			if sameTarget(gone.Unit, l.Unit) && r.inSameFunction(gone, l) && !rewritesAnother(l, gone, siblings) {
				consider(l)
			}
		}
	}
	return heir, found
}

// computing are the tokens that a body which only copies or fills has no use for.
var computing = strings.Fields("+ - * / % & | ^ ~ << >> ? ( += -= *= /= %= &= |= ^= <<= >>=")

// becameCall reports a loop that only copied or filled memory, in a function that has a call such as memcpy to do that.
// A short body shares much with any loop over the same arrays, so then a loop is its heir only if it holds most of it.
func (c *Comparison) becameCall(gone, heir loop.InUnit) bool {
	onlyMoves := slices.ContainsFunc(gone.MainCopies(), loop.Copy.IsReplaced) || !slices.ContainsFunc(computing, gone.Sketch.MayHold)
	_, kept := gone.Sketch.Likeness(heir.Sketch)
	return onlyMoves && kept < mostlyKept && c.sources.callsBlockRoutine(heir)
}

// isOptimized reports a loop that has something to lose.
func isOptimized(l loop.InUnit) bool {
	return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool {
		return c.IsVectorCode() || c.IsReplaced() || c.Has(loop.PassHardwareLoop)
	})
}

// inSameFunction reports whether a new loop is in the function of a gone one, or in a new helper that is inlined there.
func (r *leftovers) inSameFunction(gone, l loop.InUnit) bool {
	if slices.ContainsFunc(r.pairs[scopeOf(gone)], func(p loopPair) bool { return scopeOf(p.is) == scopeOf(l) }) {
		return true // Its other loops are there, whatever its name and file are.
	}
	if r.functionMoved(gone, l) && !r.hasCloserBuild(gone, l) {
		return true
	}
	if r.successors[gone.Unit] != l.Unit {
		return false
	}
	inlinedThere := slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Function == gone.Function })
	return l.Function == gone.Function || inlinedThere && !r.before[functionOf(l)]
}

// hasCloserBuild reports whether a loop's file is also built in a way that is more like the gone loop's build.
func (r *leftovers) hasCloserBuild(gone, l loop.InUnit) bool {
	return slices.ContainsFunc(r.added, func(other loop.InUnit) bool {
		return other.Position == l.Position && buildLikeness(gone.Unit, other.Unit) > buildLikeness(gone.Unit, l.Unit)
	})
}

// rewritesAnother reports whether a new loop is rather the rewrite of a sibling of the gone loop, and of that alone.
func rewritesAnother(l, gone loop.InUnit, siblings []loop.InUnit) bool {
	return slices.ContainsFunc(siblings, func(sibling loop.InUnit) bool {
		closer := resemblance(sibling.Loop, l.Loop) > resemblance(gone.Loop, l.Loop)
		return closer && !isOuter(sibling) && !tookIn(sibling.Loop, l.Loop, gone.Loop)
	})
}

// tookIn reports whether an edit has brought the body of another loop into a loop.
func tookIn(was, is, other loop.Loop) bool {
	const (
		enoughFeatures = 3 // Fewer can all be missed, or all be met, by chance.
		oneIn          = 3 // Fusing renames a counter, which changes up to two thirds of a short body's features.
	)
	if was.Sketch.Body == is.Sketch.Body {
		return false
	}
	taken, foreign := is.Sketch.TakenFrom(other.Sketch, was.Sketch)
	if foreign < enoughFeatures { // The bodies were much alike, or the host is so long that its sketch shows little of the other.
		grown := is.End.Line-is.Line > was.End.Line-was.Line
		return taken > 0 || foreign == 0 && grown
	}
	return oneIn*taken >= foreign
}

// tookInWhole is tookIn for a loop of another function. It asks for more, since deleting a function is no loss.
func tookInWhole(was, is, other loop.Loop) bool {
	const enoughFeatures = 6 // More than a changed operand or operator brings.
	taken, foreign := is.Sketch.TakenFrom(other.Sketch, was.Sketch)
	return foreign >= enoughFeatures && float64(taken) >= mostlyKept*float64(foreign)
}

// addInherited adds what a loop's work has lost in its heir, and reports whether there was such a loss.
// Widths, guards and hints belong to one way of writing a loop, so they are left aside.
func (c *Comparison) addInherited(was, heir loop.InUnit) bool {
	inherited := []loop.Aspect{loop.AspectVectorization, loop.AspectWarning, loop.AspectHardwareLoop, loop.AspectUnoptimized}
	count := len(c.Changes)
	for _, d := range c.differences(was, heir) {
		if d.Direction == loop.Lost && slices.Contains(inherited, d.Aspect) {
			change := c.change(d, was, heir)
			change.Message = "it does the work of the loop that was at " + was.Place() + ", " + change.Message
			c.Changes = append(c.Changes, change)
		}
	}
	return len(c.Changes) > count
}
