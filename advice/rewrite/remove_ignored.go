package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
)

// removeIgnored removes hints that clang cannot obey. One that fails can take others with it, so as few go as will do.
//
//	#pragma clang loop vectorize(enable) unroll_count(2)   →   #pragma clang loop unroll_count(2)
type removeIgnored struct{}

func (removeIgnored) applies(_ *Site, p Problem) bool { return p.Goal == NoIgnoredHints }

func (removeIgnored) apply(s *Site, _ Problem) []edit.Plan {
	var plans []edit.Plan
	var names []string
	for _, h := range s.Loop.IgnoredHints() {
		names = append(names, h.Option)
		plans = append(plans, s.withoutHints(func(o frontend.Option) bool { return slices.Contains(names, o.Name) }))
	}
	return plans
}
