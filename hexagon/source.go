package hexagon

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// A source leads from the machine code of one function back to its IR and to the user's text.
type source struct {
	*ir.Function
	facts   *facts.Function
	names   *names.Names
	files   []string // Shortest first.
	atPlace map[loop.Position][]*ir.Instruction
}

func newSource(f *ir.Function, n *names.Names) *source {
	s := &source{Function: f, facts: facts.New(f.Module).Function(f), names: n, atPlace: map[loop.Position][]*ir.Instruction{}}
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			if in.Location != nil {
				s.atPlace[in.Location.Position] = append(s.atPlace[in.Location.Position], in)
			}
			for frame := in.Location; frame != nil; frame = frame.InlinedAt {
				if !slices.Contains(s.files, frame.File) {
					s.files = append(s.files, frame.File)
				}
			}
		}
	}
	slices.SortStableFunc(s.files, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	return s
}

// frames returns the places in a printed location, innermost first. The backend prints a file without its folder.
func (s *source) frames(location string) []loop.Position {
	places := frames(location)
	for i, p := range places {
		tail := filepath.Clean(string(filepath.Separator) + p.File)
		if at := slices.IndexFunc(s.files, func(file string) bool { return strings.HasSuffix(file, tail) }); at >= 0 {
			places[i].File = s.files[at]
		} else {
			places[i] = loop.Position{}
		}
	}
	return places
}

// place returns the innermost place of a printed location that is in the given file, or else the innermost one.
func (s *source) place(location, file string) loop.Position {
	places := slices.DeleteFunc(s.frames(location), func(p loop.Position) bool { return p.Line == 0 })
	if len(places) == 0 {
		return loop.Position{}
	}
	return places[max(slices.IndexFunc(places, func(p loop.Position) bool { return p.File == file }), 0)]
}

// innermost returns the place of the expression that a machine instruction came from, if it has one.
func (s *source) innermost(in *instruction) loop.Position {
	if places := s.frames(in.location); len(places) > 0 && places[0].Line > 0 {
		return places[0]
	}
	return loop.Position{}
}

// origins returns the IR instructions at a machine instruction's place.
func (s *source) origins(in *instruction) []*ir.Instruction { return s.atPlace[s.innermost(in)] }
