package analysis

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"loopls/frontend"
	"loopls/loop"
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
	s := planSlice(in, previous, lines)
	used := s.used()
	for target := range s.targets {
		if used[target] && s.Shifts(s.Definitions[target]) {
			delete(s.targets, target)
		}
	}
	if len(s.targets) == 0 {
		return nil, nil
	}
	sliced := in
	sliced.Text = s.Slice(s.kept, used)
	r := newRun(sliced)
	r.slice = s
	r.files.parsed.Store(in.File, sync.OnceValue(func() *frontend.File { return s.Parse(s.kept) }))
	if r.analyze(ctx) != nil {
		return nil, ctx.Err()
	}
	loops := slices.DeleteFunc(r.loops(), func(l loop.Loop) bool {
		return l.File != in.File || !s.targets[s.DefinitionAt(s.Offset(l.Position))]
	})
	if len(loops) == 0 {
		return nil, nil
	}
	return &Preview{Loops: loops, Source: r.files.get(in.File)}, nil
}

// A slice of more than this share of the file only delays the whole compile.
const largestShare = 0.5

// Without lines to go by, or to fill a screen, targets are added while the slice stays this small, in tokens.
const screenful = 2000

func planSlice(in Input, previous *Result, lines []int) *slice {
	outline := frontend.NewOutline(in.File, in.Text, in.Command.CXX)
	var graph *CallGraph
	if previous != nil {
		graph = previous.Graph
	}
	s := newSlice(outline, graph)
	whole := 0
	for _, d := range outline.Definitions {
		whole += d.Size
	}
	budget := int(largestShare * float64(whole))
	if graph != nil && s.addEdited(previous.Source().Text, in, budget) {
		return s
	}
	for i, d := range outline.Definitions {
		first, last := outline.Position(d.Start).Line, outline.Position(d.End).Line
		visible := lines == nil || slices.ContainsFunc(lines, func(line int) bool { return first <= line && line <= last })
		if visible && d.Kind != frontend.StaticVariable && d.Loops {
			if s.add(i, nil, budget); len(s.targets) > 0 {
				budget = min(budget, screenful)
			}
		}
	}
	return s
}

// addEdited adds the functions whose text has changed, and reports whether there are any.
func (s *slice) addEdited(before []byte, in Input, budget int) (edited bool) {
	old := frontend.NewOutline(in.File, before, in.Command.CXX)
	for i, d := range s.Definitions {
		text, called := in.Text[d.Start:d.End], map[string]bool{}
		if d.Kind == frontend.StaticVariable || slices.ContainsFunc(old.Named(d.Name), func(j int) bool {
			return bytes.Equal(text, before[old.Definitions[j].Start:old.Definitions[j].End])
		}) {
			continue
		}
		for _, j := range old.Named(d.Name) {
			for _, callee := range old.Definitions[j].Uses {
				called[old.Definitions[callee].Name] = true
			}
		}
		edited = true
		s.add(i, slices.DeleteFunc(slices.Clone(d.Uses), func(callee int) bool { return called[s.Definitions[callee].Name] }), budget)
	}
	return edited
}
