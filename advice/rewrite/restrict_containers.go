package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// restrictContainers tells clang that no element is part of an object whose member functions the loop calls.
// It tries each object alone, and then all.
//
//	void f(Bytes &c) { ... c[i] += 2; }   →   void f(Bytes &__restrict c) { ... c[i] += 2; }
type restrictContainers struct{}

func (restrictContainers) applies(s *Site, p Problem) bool {
	return s.Command.CXX && p.has(loop.ReloadedBound, loop.ReloadedValue)
}

func (restrictContainers) apply(s *Site, p Problem) []edit.Plan {
	if _, read := s.code.load(p.subject()); read || s.Func == nil {
		return nil
	}
	var plans []edit.Plan
	var pairs []pair
	for _, object := range s.code.passed {
		withElements := pair{object, loop.Compose(loop.OpIndex, object, loop.Verbatim("…"))}
		if plan := s.restrict([]pair{withElements}); plan != nil {
			plans, pairs = append(plans, plan), append(pairs, withElements)
		}
	}
	if len(pairs) > 1 {
		plans = append(plans, s.restrict(pairs))
	}
	return plans
}
