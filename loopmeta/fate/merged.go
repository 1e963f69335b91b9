package fate

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loopmeta"
)

// findMerged sets MergedWith, and reports whether it did. When a loop is the first thing
// that another one does, the two can end up with one header, and no remark says so.
func (j *joiner) findMerged(c *Fate) bool {
	for _, other := range j.held[c.Symbol] {
		if other.Loop == nil || other.InlinedAt != c.InlinedAt {
			continue
		}
		around := other.Source == c.Source.Parent && (startsWith(other.Source, c.Source) || other.skipsOwnTest(c))
		inside := other.Source.Parent == c.Source && (startsWith(c.Source, other.Source) || other.runsCodeOf(c, hasEffect))
		if around || inside {
			c.MergedWith = other.Source
			return true
		}
	}
	return false
}

// startsWith reports whether nothing is assigned between the outer loop's test and the inner loop's.
func startsWith(outer, inner *loopmeta.Source) bool {
	l := inner.Instances[0].Loop
	if l == nil || l.Parent == nil || l.Parent.Header.Function != outer.Instances[0].Function {
		return false
	}
	for b := l.Header.Dominator(); l.Parent.Contains(b); b = b.Dominator() {
		if b.Loop != l.Parent || b != l.Parent.Header && slices.ContainsFunc(b.Instructions, hasEffect) {
			return false
		}
	}
	return true
}

// skipsOwnTest reports whether the copy's loop can go round by a test of inner, without the test that each of its own iterations has.
func (c *Fate) skipsOwnTest(inner *Fate) bool {
	if len(c.Source.Instances) == 0 {
		return false
	}
	written := c.Source.Instances[0].Loop
	if written == nil || !slices.Contains(written.Exiting(), written.Header) {
		return false
	}
	alwaysTests := slices.ContainsFunc(inner.Outside, func(in *ir.Instruction) bool {
		return in == in.Block.Terminator() && len(in.Block.Succs) == 2 && in.Block.Loop == c.Loop && c.Loop.AlwaysRuns(in.Block)
	})
	exits := c.Loop.Exiting()
	return alwaysTests && len(exits) > 0 && !slices.ContainsFunc(exits, c.Loop.AlwaysRuns)
}

// runsCodeOf reports whether the copy's loop runs a matching instruction that is written in outer alone.
func (c *Fate) runsCodeOf(outer *Fate, matches func(*ir.Instruction) bool) bool {
	return c.Loop != nil && slices.ContainsFunc(outer.Outside, func(in *ir.Instruction) bool {
		place := c.frame(in)
		return place != nil && matches(in) && c.Loop.Contains(in.Block) && !c.Source.Holds(place.Position)
	})
}

// frame returns the part of an instruction's location that lies in the function of the copy's source, or nil.
func (c *Fate) frame(in *ir.Instruction) *ir.Location {
	place := in.Location
	for place != nil && place.InlinedAt != c.InlinedAt {
		place = place.InlinedAt
	}
	return place
}
