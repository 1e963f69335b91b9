package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// higherLevel optimizes harder. -O3 moves fixed conditions out of loops, and inlines larger functions.
//
//	cc -O2   →   cc -O3
type higherLevel struct{}

func (higherLevel) applies(s *Site, p Problem) bool {
	if s.Command.PreviewAt != "" {
		return false // The level is not the build's.
	}
	mayBeLifted := p.is(VectorCode, loop.ControlFlow, loop.EarlyExit) || p.has(loop.NotInlined) && p.Reason.Obstacle.Kind == loop.TooLarge
	return s.offAtLevel(p) || mayBeLifted && s.Command.Summary.Level == "-O2"
}

func (higherLevel) apply(s *Site, p Problem) []edit.Plan {
	if s.offAtLevel(p) {
		return just(edit.AddFlags("", "-O2"))
	}
	return just(edit.AddFlags("", "-O3"))
}
