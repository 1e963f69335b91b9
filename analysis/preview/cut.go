package preview

import (
	"slices"

	"loopls/analysis/backend"
	"loopls/frontend"
)

// Slice cuts a file down to the function that holds a span, as a preview would. It returns nil where that saves little.
func Slice(file *frontend.File, cxx bool, graph *backend.CallGraph, at frontend.Span) []byte {
	return cut(file, cxx, graph, at, func(s *slice, target int) { s.add(target, nil, s.wholeSize()/2) })
}

// Isolate keeps only that function, its small callees, and those that the span names.
func Isolate(file *frontend.File, cxx bool, graph *backend.CallGraph, at frontend.Span) []byte {
	return cut(file, cxx, graph, at, func(s *slice, target int) {
		s.targets[target], s.kept[target] = true, true
		named := file.Tokens(at)
		for _, callee := range s.Definitions[target].Uses {
			if d := s.Definitions[callee]; s.small(callee) && !d.Loops || slices.Contains(named, d.Name) && s.mayInline(callee) {
				s.guessInlined(callee, s.kept)
			}
		}
	})
}

func cut(file *frontend.File, cxx bool, graph *backend.CallGraph, at frontend.Span, keep func(s *slice, target int)) []byte {
	s := newSlice(frontend.NewOutline(file.Path, file.Text, cxx), graph)
	target := s.DefinitionAt(at.Start)
	if target < 0 {
		return nil
	}
	keep(s, target)
	if s.dropShifted(); !s.targets[target] || s.size(s.kept) > s.wholeSize()/2 {
		return nil
	}
	return s.text()
}
