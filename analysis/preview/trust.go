package preview

import (
	"maps"
	"slices"

	"loopls/analysis/backend"
	"loopls/frontend"
	"loopls/loop"
)

// trusted returns the targets whose code the slice's compile inlined just as the whole compile did.
func (s *slice) trusted(sliced *backend.CallGraph) map[int]bool {
	if s.graph == nil || s.callsChanged {
		return s.targets
	}
	callsDiffer := func(host string) bool {
		return !maps.Equal(s.stillCalled(s.graph.Survivors[host]), s.stillCalled(sliced.Survivors[host]))
	}
	trusted := map[int]bool{}
	for target := range s.targets {
		name := s.Definitions[target].Name
		hosts := s.graph.Hosts(name)
		trusted[target] = slices.Equal(hosts, sliced.Hosts(name)) && !slices.ContainsFunc(hosts, callsDiffer)
	}
	return trusted
}

// stillCalled counts, for each function of the file, the calls in a host that were not inlined.
func (s *slice) stillCalled(host *backend.Survivor) map[string]int {
	calls := maps.Clone(host.Mentions)
	maps.DeleteFunc(calls, func(name string, _ int) bool { return s.Named(name) == nil })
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
