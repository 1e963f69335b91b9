package gcc

import (
	"slices"
	"strings"

	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/gcc/assembly"
	"loopls/loop"
)

func readCallGraph(file string, code *assembly.Listing) *backend.CallGraph {
	graph := &backend.CallGraph{Survivors: map[string]*backend.Survivor{}}
	lead := 0 // In instructions.
	for _, f := range code.Functions {
		name := clang.ShortName(f.Symbol)
		if graph.Survivors[name] == nil {
			graph.Survivors[name] = &backend.Survivor{Mentions: map[string]int{}}
		}
		s := graph.Survivors[name]
		s.Inlined = append(s.Inlined, functionsIn(f)[1:]...)
		s.Specialized = s.Specialized || strings.Contains(f.Symbol, ".constprop") || strings.Contains(f.Symbol, ".isra")
		countCalls(f, s.Mentions)
		if f.Declared.File == file {
			lead -= len(f.Code)
		} else if f.Exported {
			lead += len(f.Code)
		}
	}
	for _, symbol := range code.Variables {
		graph.Variables = append(graph.Variables, clang.ShortName(symbol))
	}
	slices.Sort(graph.Variables)
	graph.MostlyElsewhere = lead > 0
	return graph
}

// countCalls adds at how many places in the source a function calls each other. Unrolling repeats a place.
func countCalls(f *assembly.Function, places map[string]int) {
	type call struct {
		callee string
		at     loop.Position
		scope  *assembly.Scope
	}
	seen := map[call]bool{}
	for _, in := range f.Code {
		if callee, _ := in.Callee(); callee != "" && !seen[call{callee, in.Position, in.Scope}] {
			seen[call{callee, in.Position, in.Scope}] = true
			places[clang.ShortName(callee)]++
		}
	}
}
