package preview

import (
	"maps"
	"slices"

	"loopls/analysis/backend"
	"loopls/frontend"
	"loopls/loop"
)

// trusted returns the targets for which the slice's compile inlined just as the whole compile did:
// the target itself, what leads to it, and what it calls. A host's other calls leave its loops alone.
func (s *slice) trusted(sliced *backend.CallGraph) map[int]bool {
	if s.graph == nil || s.callsChanged {
		return s.targets
	}
	trusted := map[int]bool{}
	for target := range s.targets {
		related := s.namesReached(target, func(i int) []int { return s.callers[i] })
		maps.Copy(related, s.namesReached(target, func(i int) []int { return s.Definitions[i].Uses }))
		callsDiffer := func(host string) bool {
			return !maps.Equal(stillCalled(s.graph.Survivors[host], related), stillCalled(sliced.Survivors[host], related))
		}
		name := s.Definitions[target].Name
		hosts := s.graph.Hosts(name)
		trusted[target] = slices.Equal(hosts, sliced.Hosts(name)) && !slices.ContainsFunc(hosts, callsDiffer)
	}
	return trusted
}

// namesReached returns the names of a definition and of all that next leads to from it.
func (s *slice) namesReached(start int, next func(int) []int) map[string]bool {
	names := map[string]bool{}
	for _, i := range reached(start, next) {
		names[s.Definitions[i].Name] = true
	}
	return names
}

// stillCalled counts, for each of some functions, the calls in a host that were not inlined.
func stillCalled(host *backend.Survivor, functions map[string]bool) map[string]int {
	calls := maps.Clone(host.Mentions)
	maps.DeleteFunc(calls, func(name string, _ int) bool { return !functions[name] })
	return calls
}

// KnownObstacle implements backend.Slice.
func (s *slice) KnownObstacle(callee string) loop.CallObstacle {
	if !s.leftOut(callee) {
		return loop.CallObstacle{}
	}
	return s.obstacles[callee]
}

// leftOut reports whether the slice lacks the body of a function that the file defines.
func (s *slice) leftOut(function string) bool {
	return slices.ContainsFunc(s.Named(backend.ShortName(function)), func(i int) bool {
		return s.Definitions[i].Kind == frontend.Removable && !s.kept[i]
	})
}

// blamesMissingBody reports a loop that was refused for a call of which
// only the whole compile could say why it is not inlined, and has not said.
func (s *slice) blamesMissingBody(l loop.Loop) bool {
	for callee := range obstaclesIn(l) {
		if _, known := s.obstacles[callee]; !known && s.leftOut(callee) {
			return true
		}
	}
	return false
}

// obstaclesIn returns, by callee, why the calls that keep some loops from being vectorized were not inlined.
func obstaclesIn(loops ...loop.Loop) map[string]loop.CallObstacle {
	obstacles := map[string]loop.CallObstacle{}
	for _, l := range slices.Backward(loops) {
		for _, c := range l.Copies {
			if reason := c.Refusal(loop.PassVectorize); reason != nil && reason.Obstacle.Kind != 0 {
				obstacles[reason.Subjects[0].Text] = reason.Obstacle
			}
		}
	}
	return obstacles
}
