package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// noTraps lets floating-point arithmetic under a condition run in all lanes.
//
//	cc -O3   →   cc -O3 -fno-trapping-math
type noTraps struct{}

func (noTraps) applies(_ *Site, p Problem) bool { return p.has(loop.MayTrap) }

func (noTraps) apply(s *Site, _ Problem) []edit.Plan {
	if file, known := s.floatsOfFile(); !known || file.watchesExceptions {
		return nil
	}
	// A product that leaves its condition may come to stand beside a sum.
	return just(s.withFusingAnywhere(edit.AddFlags("no code in the file may trap on floating-point exceptions, or test their flags", "-fno-trapping-math")))
}
