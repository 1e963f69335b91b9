package clang

import (
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/loopmeta/fate"
)

// clang carries out some OpenMP clauses with loops of its own, as when it joins the threads' parts of a reduction.
// They have the place of the directive, and so are taken for copies of the user's loop.

// withoutClauseLoops returns those of a loop's copies that run the user's code.
func withoutClauseLoops(copies []*fate.Fate) []*fate.Fate {
	return lists.Filter(copies, func(c *fate.Fate) bool {
		switch {
		case marks.Outlined(c.Symbol) && !marks.Region(c.Symbol) && c.InlinedAt == nil:
			return false // It is written in a helper function.
		case !c.Source.UnderDirective():
			return true
		case c.Loop != nil:
			return !liesInDirective(c)
		}
		// Of a vector loop that was unrolled away, only the remark is left. It is not of the user's loop if that is still there.
		stillLoops := func(other *fate.Fate) bool {
			return other.Loop != nil && other.Role == loop.Main && other.Function == c.Function && other.InlinedAt == c.InlinedAt
		}
		return c.Attempt == nil || !copiesArrays(c.Source.Instances[0].Function) || !slices.ContainsFunc(copies, stillLoops)
	})
}

// liesInDirective reports a loop none of whose code is written in the user's.
func liesInDirective(c *fate.Fate) bool {
	located := false
	for in := range c.Loop.Instructions() {
		if at := in.Location; at != nil && at.Line > 0 {
			if at.InlinedAt != c.InlinedAt || at.Within(c.Source.Start, c.Source.End) {
				return false
			}
			located = true
		}
	}
	return located
}

func copiesArrays(lowered *ir.Function) bool {
	return slices.ContainsFunc(lowered.Loops, func(l *ir.Loop) bool { return marks.OpenMPArray.Starts(l.Header.Name) })
}
