package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// liftLimits adds the flag without which an -O level leaves the vectorizer off, or forbids it remainders and run-time checks.
//
//	gcc -O2   →   gcc -O2 -ftree-vectorize
type liftLimits struct{}

func (liftLimits) applies(s *Site, p Problem) bool {
	return s.offAtLevel(p) && s.Can.switchOn != nil || p.has(loop.NoRemainder, loop.NoOverlapCheck)
}

func (liftLimits) apply(s *Site, p Problem) []edit.Plan {
	if s.offAtLevel(p) {
		return s.Can.switchOn
	}
	return s.Can.liftLimits
}

// offAtLevel reports that the vectorizer did not run because of the -O level.
func (s *Site) offAtLevel(p Problem) bool {
	level := s.Command.Summary.Level
	return p.is(VectorCode, loop.Disabled) && level != "-O0" && p.subject().Equal(loop.Verbatim(level))
}
