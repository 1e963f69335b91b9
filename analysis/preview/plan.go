package preview

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"sync"

	"loopls/analysis/backend"
	"loopls/frontend"
)

// shortFile is the size, in tokens, below which starting clang takes longer than the whole compile.
const shortFile = 1000

// screenful is the size, in tokens, up to which a slice grows once it answers for one function that was not edited.
const screenful = 2000

// planSlice chooses a slice, and the preamble that it can use, if any.
func planSlice(preambles *Preambles, in backend.Input, previous Whole, lines []int) (*slice, preamble) {
	graph := previous.Graph
	var before *frontend.Outline
	var reading sync.WaitGroup
	if graph != nil {
		reading.Go(func() { before = frontend.NewOutline(in.File, previous.Source().Text, in.Command.CXX) })
	}
	s := newSlice(frontend.NewOutline(in.File, in.Text, in.Command.CXX), graph)
	s.obstacles = obstaclesIn(previous.Loops...)
	reading.Wait()

	if graph != nil && graph.MostlyElsewhere || graph == nil && hasLargeIncluder(in) {
		return s, preamble{}
	}
	budget, p := s.wholeSize(), preambles.usable(in, s.Outline, previous)
	if p.path == "" && budget < shortFile {
		return s, p
	}
	if !p.heavy {
		budget /= 2 // A larger slice only delays the whole compile.
	}
	if budget -= s.unavoidableSize(); before == nil || !s.addEdited(before, budget) {
		s.addVisible(lines, budget)
	}
	return s, p
}

// wholeSize returns the tokens of all definitions.
func (s *slice) wholeSize() int {
	size := 0
	for _, d := range s.Definitions {
		size += d.Size
	}
	return size
}

// unavoidableSize returns the tokens of the functions that every slice compiles.
func (s *slice) unavoidableSize() int {
	size := 0
	for _, d := range s.Definitions {
		if d.Kind == frontend.Fixed && d.Eager {
			size += d.Size
		}
	}
	return size
}

// hasLargeIncluder reports a header that is compiled through a file, all of which each slice would hold.
// Beyond a quarter of the header, that and a slice of half of it would save little.
func hasLargeIncluder(in backend.Input) bool {
	info, err := os.Stat(in.Command.File)
	return in.File != in.Command.File && (err != nil || info.Size() > int64(len(in.Text)/4))
}

// text returns the source with the bodies of the other functions blanked.
func (s *slice) text() []byte { return s.Slice(s.kept, s.used()) }

// dropShifted gives up the targets whose loops would be reported in other columns.
func (s *slice) dropShifted() {
	used := s.used()
	maps.DeleteFunc(s.targets, func(target int, _ bool) bool { return used[target] && s.Shifts(s.Definitions[target]) })
}

// addVisible adds functions with loops that lie on the given lines, or near the top for nil. The quickest come first.
func (s *slice) addVisible(lines []int, budget int) {
	const mostCandidates = 16 // More functions with loops fit on no screen.
	var candidates []int
	cost := map[int]int{}
	for i, d := range s.Definitions {
		first, last := s.Position(d.Start).Line, s.Position(d.End).Line
		visible := lines == nil || slices.ContainsFunc(lines, func(line int) bool { return first <= line && line <= last })
		if visible && d.Kind != frontend.StaticVariable && d.Loops && len(candidates) < mostCandidates {
			candidates, cost[i] = append(candidates, i), s.size(s.neededFor(i, nil))
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cost[a] - cost[b] })
	for _, i := range candidates {
		if s.add(i, nil, budget); len(s.targets) > 0 {
			budget = min(budget, screenful)
		}
	}
}

// addEdited adds the functions whose text has changed, and reports whether there are any.
func (s *slice) addEdited(before *frontend.Outline, budget int) bool {
	const mostEdited = 50 // More is another branch or a new layout, which the whole compile answers.
	var edited []int
	for i, d := range s.Definitions {
		if d.Kind != frontend.StaticVariable && !slices.ContainsFunc(before.Named(d.Name), func(j int) bool {
			return bytes.Equal(s.Text[d.Start:d.End], before.Text[before.Definitions[j].Start:before.Definitions[j].End])
		}) {
			edited = append(edited, i)
		}
	}
	if len(edited) > mostEdited {
		return true
	}
	for _, i := range edited {
		called, calls := callees(before, s.Definitions[i].Name), callees(s.Outline, s.Definitions[i].Name)
		s.callsChanged = s.callsChanged || !slices.Equal(called, calls)
		s.add(i, slices.DeleteFunc(slices.Clone(s.Definitions[i].Uses), func(callee int) bool {
			return slices.Contains(called, s.Definitions[callee].Name)
		}), budget)
	}
	return edited != nil
}

// callees returns, in order, the names that the functions of one name mention, once for each mention.
func callees(outline *frontend.Outline, name string) []string {
	var names []string
	for _, i := range outline.Named(name) {
		for _, callee := range outline.Definitions[i].Uses {
			names = append(names, outline.Definitions[callee].Name)
		}
	}
	slices.Sort(names)
	return names
}
