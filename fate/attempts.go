package fate

import (
	"slices"
	"strings"

	"loopls/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// placeAttempts matches the vectorizer's visits to copies: first those at a loop's own
// start, then the rest, which loops without metadata leave at some place before them.
func (j *joiner) placeAttempts(attempts []*remarks.Attempt) {
	left := slices.DeleteFunc(slices.Clone(attempts), func(a *remarks.Attempt) bool {
		return place(a, j.startingAt(a.Function, a.Position))
	})
	left = slices.DeleteFunc(left, func(a *remarks.Attempt) bool {
		return place(a, slices.DeleteFunc(slices.Clone(j.held[a.Function]), func(c *Copy) bool { return !c.near(a) }))
	})
	for _, a := range left {
		j.placeVanished(a)
	}
	// A loop that was cloned after the vectorizer's visit shares its verdict.
	for _, a := range attempts {
		for _, c := range j.startingAt(a.Function, a.Position) {
			if c.awaits(a) {
				c.Attempt = a
			}
		}
	}
}

// startingAt returns a function's copies of the loops that start at p, in the order of the code.
func (j *joiner) startingAt(function string, p loop.Position) []*Copy {
	var copies []*Copy
	for _, s := range j.sources.StartingAt(p) {
		for _, c := range j.Copies[s] {
			if c.Symbol == function {
				copies = append(copies, c)
			}
		}
	}
	return copies
}

// awaits reports whether the copy is a loop that such a visit leaves behind, and has none yet.
func (c *Copy) awaits(a *remarks.Attempt) bool {
	if c.Attempt != nil || c.Loop == nil || len(c.Loop.Children) > 0 {
		return false
	}
	if a.Transformed() {
		// Where the vector loop was unrolled, its remainder has the same name.
		return c.Shape == loopmeta.VectorBody && !c.Cloned("epil") && !c.Cloned("prol") && c.stepsBy(a.Width*a.Interleave, a.Scalable)
	}
	return c.Shape == loopmeta.Scalar && c.Role != loop.Remainder && (c.Main == nil || c.Cloned("lver"))
}

// near reports whether a visit's position is one that LLVM gives to the copy when it has no metadata.
func (c *Copy) near(a *remarks.Attempt) bool {
	if !c.awaits(a) {
		return false
	}
	if c.Regenerated {
		return true
	}
	for b, n := c.Loop.Header, 0; b != nil && n < 8; b, n = b.Dominator(), n+1 {
		if place := b.Terminator().Location; place != nil && place.Position == a.Position {
			return true
		}
	}
	return c.Source.Kind != loopmeta.Statement || c.Source.Holds(a.Position) || c.blamed(a) > 0
}

// place gives the visit to the candidate that bears it out best, the first among equals.
func place(a *remarks.Attempt, candidates []*Copy) bool {
	candidates = slices.DeleteFunc(candidates, func(c *Copy) bool { return !c.awaits(a) })
	if len(candidates) == 0 {
		return false
	}
	best := candidates[0]
	if len(candidates) > 1 {
		best = slices.MaxFunc(candidates, func(x, y *Copy) int { return x.fit(a) - y.fit(a) })
	}
	best.Attempt = a
	return true
}

func (c *Copy) fit(a *remarks.Attempt) int {
	if !a.Transformed() {
		return c.blamed(a)
	}
	fit := 0
	for in := range c.Loop.Instructions() {
		if v, ok := ir.Vector(in.Type()); ok && v.Lanes == a.Width {
			fit = 2
			break
		}
	}
	if step, ok := c.vectorStep(); ok && step == a.Width*a.Interleave {
		fit++
	}
	return fit
}

// blamed counts the statements that the visit's remarks point at, and that the copy holds.
func (c *Copy) blamed(a *remarks.Attempt) int {
	pending := map[loop.Position]bool{}
	for _, r := range a.Remarks {
		if r.Position != a.Position {
			pending[r.Position] = true
		}
	}
	named := len(pending)
	for in := range c.Loop.Instructions() {
		if in.Location != nil {
			delete(pending, in.Location.Position)
		}
	}
	return named - len(pending)
}

// vectorStep returns the constant by which the vector loop's index advances, unrolling included.
func (c *Copy) vectorStep() (int, bool) {
	for _, phi := range c.Loop.Phis() {
		if !strings.HasPrefix(phi.Name, "%index") {
			continue
		}
		for _, edge := range phi.Incoming() {
			next := c.Function.Def(edge.Value)
			if next == nil || next.Op != "add" || !c.Loop.Contains(edge.From) {
				continue
			}
			if operands := next.Operands(); len(operands) == 2 && operands[0].Value == phi.Name {
				step, ok := operands[1].Int()
				return int(step), ok
			}
		}
	}
	return 0, false
}

func (c *Copy) stepsBy(elements int, scalable bool) bool {
	step, known := c.vectorStep()
	return !known || scalable || step%elements == 0
}

// placeVanished handles a visit to a loop that was later unrolled away.
func (j *joiner) placeVanished(a *remarks.Attempt) {
	s := j.sourceAt(a.Position)
	var copies []*Copy
	if s != nil {
		copies = j.startingAt(a.Function, s.Start)
	}
	free := slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool { return c.Loop != nil || c.Attempt != nil })
	switch {
	case len(free) > 0:
		slices.MaxFunc(free, func(x, y *Copy) int { return x.vectorCode(a) - y.vectorCode(a) }).Attempt = a
	case !a.Transformed():
	case s == nil:
		j.Unplaced = append(j.Unplaced, a)
	case len(copies) == 0:
		j.addVanished(loopmeta.Site{Source: s, Function: j.optimized.Function(a.Function)}, a.Function, nil).Attempt = a
	default:
		// Its remainder, if one is left, marks the site.
		sibling := copies[max(0, slices.IndexFunc(copies, func(c *Copy) bool { return c.Role != loop.Main && c.Main == nil }))]
		folded := j.addVanished(sibling.Site, a.Function, sibling.Outside)
		folded.Attempt = a
		for _, c := range copies {
			if c.Site == folded.Site && c.Role != loop.Main && c.Main == nil {
				c.Main = folded.Copy
			}
		}
	}
}

// vectorCode counts the straight-line instructions that have the visit's width.
func (c *Copy) vectorCode(a *remarks.Attempt) int {
	count := 0
	for _, in := range c.Outside {
		if v, ok := ir.Vector(in.Type()); ok && v.Lanes == a.Width {
			count++
		}
	}
	return count
}
