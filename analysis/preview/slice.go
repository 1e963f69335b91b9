package preview

import (
	"maps"
	"slices"

	"loopls/analysis/backend"
	"loopls/frontend"
	"loopls/loop"
)

// A slice is the part of a file that decides what becomes of some functions' loops.
// All its sets hold indexes into the outline's definitions.
type slice struct {
	*frontend.Outline
	graph   *backend.CallGraph // Nil before the first whole compile.
	callers [][]int            // Of each definition, once for each mention.

	targets map[int]bool // The functions whose loops it answers for.
	kept    map[int]bool // The functions that keep their bodies.

	obstacles map[string]loop.CallObstacle // From the last whole compile, by callee.

	// callsChanged is set if an edit added or removed a call, so that inlining may differ from the graph.
	callsChanged bool
}

func newSlice(outline *frontend.Outline, graph *backend.CallGraph) *slice {
	s := &slice{Outline: outline, graph: graph, callers: make([][]int, len(outline.Definitions)), targets: map[int]bool{}, kept: map[int]bool{}}
	for caller, d := range outline.Definitions {
		for _, callee := range d.Uses {
			s.callers[callee] = append(s.callers[callee], caller)
		}
	}
	return s
}

// add makes a function a target, unless the slice would then pass the budget, in tokens.
// The callees in fresh are those that the whole compile has not seen it call.
func (s *slice) add(target int, fresh []int, budget int) {
	needed := s.neededFor(target, fresh)
	maps.Copy(needed, s.kept)
	if s.size(needed) <= budget {
		s.kept, s.targets[target] = needed, true
	}
}

// neededFor returns the functions that a slice for target must keep.
func (s *slice) neededFor(target int, fresh []int) map[int]bool {
	needed := map[int]bool{}
	if s.graph != nil {
		for _, host := range s.graph.Hosts(s.Definitions[target].Name) {
			s.followInlined(host, needed)
			if s.graph.Survivors[host].Specialized {
				s.addCallers(host, needed)
			}
		}
	}
	if len(needed) == 0 {
		s.guessHosts(target, needed)
	}
	for _, callee := range fresh {
		s.guessInlined(callee, needed)
	}
	for _, callee := range s.calledFrom(target, needed) {
		// Even a call that stays is treated by what is inferred from the callee's body. Short ones cost little.
		if d := s.Definitions[callee]; d.Kind == frontend.Removable && d.Size <= shortCallee {
			s.followInlined(d.Name, needed)
		}
	}
	return needed
}

// shortCallee is the size, in tokens, that clang compiles in a few milliseconds.
const shortCallee = 250

// calledFrom returns a function and what it mentions, itself or through the functions in through.
func (s *slice) calledFrom(function int, through map[int]bool) []int {
	return reached(function, func(i int) []int {
		if !through[i] {
			return nil
		}
		return s.Definitions[i].Uses
	})
}

// reached returns a definition and all that next leads to from it, the nearest first.
func reached(start int, next func(int) []int) []int {
	all, seen := []int{start}, map[int]bool{start: true}
	for done := 0; done < len(all); done++ {
		for _, i := range next(all[done]) {
			if !seen[i] {
				all, seen[i] = append(all, i), true
			}
		}
	}
	return all
}

// Wants implements backend.Slice.
func (s *slice) Wants(functions []string) bool {
	return slices.ContainsFunc(functions, func(name string) bool {
		return slices.ContainsFunc(s.Named(name), func(i int) bool { return s.targets[i] || s.Definitions[i].Kind == frontend.Fixed })
	})
}

// size counts the tokens that the functions add to what every slice holds.
func (s *slice) size(functions map[int]bool) int {
	size := 0
	for i := range functions {
		if d := s.Definitions[i]; d.Kind != frontend.Fixed || !d.Eager {
			size += d.Size
		}
	}
	return size
}

// addCallers adds the functions that call a host, for the arguments that they pass.
// Those seldom change a verdict, so long callers are not worth their time.
func (s *slice) addCallers(host string, needed map[int]bool) {
	const shortCallers = shortFile
	callers := map[int]bool{}
	for _, i := range s.Named(host) {
		for _, caller := range s.callers[i] {
			callers[caller] = true
		}
	}
	if s.size(callers) <= shortCallers {
		maps.Copy(needed, callers)
	}
}

// followInlined adds a host, and all that it may have taken in: a callee can be inlined and leave no trace.
func (s *slice) followInlined(host string, needed map[int]bool) {
	if s.graph == nil || s.graph.Survivors[host] == nil {
		return
	}
	survivor := s.graph.Survivors[host]
	visited := map[int]bool{}
	var visit func(i int)
	visit = func(i int) {
		if visited[i] || s.Definitions[i].Kind == frontend.StaticVariable {
			return
		}
		visited[i], needed[i] = true, true
		for _, callee := range s.Definitions[i].Uses {
			name := s.Definitions[callee].Name
			if s.graph.Survivors[name] == nil || survivor.Mentions[name] == 0 && s.small(callee) {
				visit(callee)
			}
		}
	}
	for _, name := range append([]string{host}, survivor.Inlined...) {
		for _, i := range s.Named(name) {
			visit(i)
		}
	}
}

// The sizes, in tokens, up to which the inliner may take a function. They err on the large side.
const (
	smallFunction       = 250
	smallInlineFunction = 500
)

func (s *slice) small(i int) bool {
	d := s.Definitions[i]
	return d.Size <= smallFunction || d.Inline && d.Size <= smallInlineFunction
}

// mayInline guesses the inliner's choice. It always takes the last call to a static function.
func (s *slice) mayInline(i int) bool {
	d := s.Definitions[i]
	return d.Kind != frontend.StaticVariable && (d.Kind == frontend.Fixed || s.small(i) || d.Static && len(s.callers[i]) == 1)
}

// guessHosts adds a function and the callers that it may be inlined into, with all that may be inlined into those.
func (s *slice) guessHosts(target int, needed map[int]bool) {
	hosts := []int{target}
	for next := 0; next < len(hosts); next++ {
		s.guessInlined(hosts[next], needed)
		if !s.mayInline(hosts[next]) {
			continue
		}
		for _, caller := range s.callers[hosts[next]] {
			if s.Definitions[caller].Kind != frontend.StaticVariable && !slices.Contains(hosts, caller) {
				hosts = append(hosts, caller)
			}
		}
	}
}

func (s *slice) guessInlined(i int, needed map[int]bool) {
	if needed[i] || s.Definitions[i].Kind == frontend.StaticVariable {
		return
	}
	needed[i] = true
	for _, callee := range s.Definitions[i].Uses {
		if s.mayInline(callee) {
			s.guessInlined(callee, needed)
		}
	}
}

// used returns the definitions that must seem to have users outside the slice. Otherwise the
// optimizer would drop a static function, inline its "last" call, or fold a variable that is never stored to.
func (s *slice) used() map[int]bool {
	used := map[int]bool{}
	for i, d := range s.Definitions {
		outside := slices.ContainsFunc(s.callers[i], func(caller int) bool { return !s.kept[caller] })
		switch {
		case d.Kind == frontend.StaticVariable && s.graph != nil:
			used[i] = outside && slices.Contains(s.graph.Variables, d.Name)
		case d.Kind == frontend.StaticVariable:
			used[i] = outside && d.Body.End-d.Body.Start < shortestTable
		case !s.kept[i] || d.Kind == frontend.Fixed:
		case s.graph != nil:
			// A function that is there only for its arguments has no caller in the slice.
			inside := slices.ContainsFunc(s.callers[i], func(caller int) bool { return s.kept[caller] })
			used[i] = outside && (s.graph.Survivors[d.Name] != nil || !inside) && (d.Static || !d.Inline)
		default:
			used[i] = outside && d.Static
		}
	}
	return used
}

// shortestTable is the length of initializer from which a variable is taken for a table that is only read.
const shortestTable = 32
