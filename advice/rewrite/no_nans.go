package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// noNaNs cures a minimum or maximum that stays a comparison. For those, a compiler takes its permission from the flags alone.
//
//	cc -O2   →   cc -O2 -fno-honor-nans -fno-signed-zeros
type noNaNs struct{}

func (noNaNs) applies(_ *Site, p Problem) bool { return p.has(loop.FloatExtremum) }

func (noNaNs) apply(s *Site, _ Problem) []edit.Plan {
	if file, known := s.floatsOfFile(); !known || file.testsNaN || file.usesInfinity && s.Can.noNaNsTakesInfinities {
		return nil
	}
	return just(s.Can.noNaNs)
}
