package analysis

import (
	"maps"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// dropUntrusted gives up the targets whose hosts were put together otherwise than in the whole compile.
func (s *slice) dropUntrusted(sliced *CallGraph) {
	if s.graph == nil || s.callsChanged {
		return
	}
	for target := range s.targets {
		hosts := s.graph.hosts(s.Definitions[target].Name)
		if !slices.Equal(hosts, sliced.hosts(s.Definitions[target].Name)) || slices.ContainsFunc(hosts, func(host string) bool {
			return !maps.Equal(s.stillCalled(s.graph.Survivors[host]), s.stillCalled(sliced.Survivors[host]))
		}) {
			delete(s.targets, target)
		}
	}
}

// stillCalled counts, for each function of the file, the calls in a host that were not inlined.
func (s *slice) stillCalled(host *Survivor) map[string]int {
	calls := maps.Clone(host.Mentions)
	maps.DeleteFunc(calls, func(name string, _ int) bool { return s.Named(name) == nil })
	return calls
}

// explainCalls mends the refusals that blame a call to a function whose body the slice left out: only the
// whole compile knows why that was not inlined. It reports false if previous does not say.
func (s *slice) explainCalls(l loop.Loop, previous *Result) bool {
	for _, c := range l.Copies {
		reason := c.Refusal(loop.PassVectorize)
		if callee(reason) == "" || !slices.ContainsFunc(s.Named(outlineName(callee(reason))), s.removed) {
			continue
		}
		known := refusalForCall(previous, callee(reason))
		if known == nil {
			return false
		}
		// The first clause names the call as this loop has it.
		call, _, _ := strings.Cut(reason.Message, ", which ")
		_, why, _ := strings.Cut(known.Message, ", which ")
		reason.Message, reason.Detail = call+", which "+why, known.Detail
	}
	return true
}

func (s *slice) removed(i int) bool { return s.Definitions[i].Kind == frontend.Removable && !s.kept[i] }

// callee returns the function that a refusal blames, or "".
func callee(reason *loop.Reason) string {
	if reason == nil || reason.Code != loop.Call || !strings.Contains(reason.Message, ", which ") || len(reason.Subjects) == 0 {
		return ""
	}
	return reason.Subjects[0].String()
}

func refusalForCall(result *Result, name string) *loop.Reason {
	if result == nil {
		return nil
	}
	for _, l := range result.Unit.Loops {
		for _, c := range l.Copies {
			if reason := c.Refusal(loop.PassVectorize); callee(reason) == name {
				return reason
			}
		}
	}
	return nil
}
