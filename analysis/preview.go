package analysis

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"

	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

// A Preview is a provisional answer for some functions of a file.
type Preview struct {
	Loops  []loop.Loop
	Source *frontend.File // Parsed only as far as the slice reaches.
}

// Preview compiles a slice of the file: the functions edited since previous, or else those on
// the given lines, with all that their code is mixed with by inlining. It returns nil where a slice
// cannot be trusted, does not compile, or would not save much time. The error is only ever the context's.
func (a *Analyzer) Preview(ctx context.Context, in Input, previous *Result, lines []int) (*Preview, error) {
	if previous == nil && a.recall(in) != nil {
		return nil, nil
	}
	s, preamble := a.planSlice(in, previous, lines)
	if len(s.targets) == 0 {
		return nil, nil
	}
	r := newRun(s.input(in, preamble))
	r.slice = s
	r.files.parsed.Store(in.File, sync.OnceValue(func() *frontend.File { return s.Parse(s.kept) }))
	if err := r.analyze(ctx); err != nil {
		if slog.Debug("no preview", "file", in.File, "cause", err); isStale(err) {
			preamble.remove()
		}
		return nil, ctx.Err()
	}
	s.dropUntrusted(readCallGraph(r.in.File, r.lowered.Module, r.optimized.Module))
	r.entries = slices.DeleteFunc(r.entries, func(e *entry) bool { return e.File != in.File })
	var loops []loop.Loop
	for _, l := range r.loops() {
		if s.targets[s.DefinitionAt(s.Offset(l.Position))] && s.explainCalls(l, previous) {
			l.Summary = report.Summary(l)
			loops = append(loops, l)
		}
	}
	if loops == nil {
		return nil, nil
	}
	return &Preview{Loops: loops, Source: r.files.get(in.File)}, nil
}

// shortFile is the size, in tokens, below which starting clang takes longer than the whole compile.
const shortFile = 1000

// screenful is the size, in tokens, up to which a slice grows once it answers for one function that was not edited.
const screenful = 2000

// planSlice chooses a slice, and the preamble that it can use, if any.
func (a *Analyzer) planSlice(in Input, previous *Result, lines []int) (*slice, preamble) {
	var graph *CallGraph
	var before *frontend.Outline
	var reading sync.WaitGroup
	if previous != nil && previous.Graph != nil {
		graph = previous.Graph
		reading.Go(func() { before = frontend.NewOutline(in.File, previous.Source().Text, in.Command.CXX) })
	}
	s := newSlice(frontend.NewOutline(in.File, in.Text, in.Command.CXX), graph)
	reading.Wait()

	if graph != nil && graph.MostlyElsewhere || graph == nil && hasLargeIncluder(in) {
		return s, preamble{}
	}
	budget, p := s.wholeSize(), firstReady(a.preamblesOf(in, s.Outline))
	if editsHeaders(in, previous) {
		p = preamble{} // It was made from the headers on disk.
	}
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
func hasLargeIncluder(in Input) bool {
	info, err := os.Stat(in.Command.File)
	return in.File != in.Command.File && (err != nil || info.Size() > int64(len(in.Text)/4))
}

// editsHeaders reports whether the input has other text for a header than a precompiled preamble would hold.
func editsHeaders(in Input, previous *Result) bool {
	return previous != nil && slices.ContainsFunc(previous.Headers, func(header string) bool { return in.Overlay[header] != nil })
}

// input returns in with the slice as its text.
func (s *slice) input(in Input, p preamble) Input {
	used := s.used()
	for target := range s.targets {
		if used[target] && s.Shifts(s.Definitions[target]) {
			delete(s.targets, target)
		}
	}
	in.Text, in.preamble = p.Skip(s.Slice(s.kept, used)), p.path
	return in
}

// addVisible adds functions with loops that lie on the given lines, or near the top for nil. The quickest come first.
func (s *slice) addVisible(lines []int, budget int) {
	const mostCandidates = 16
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
