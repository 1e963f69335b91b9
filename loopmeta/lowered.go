package loopmeta

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// loopsOf returns the loops of one lowered function, in the order of their headers.
func loopsOf(f *ir.Function) []*Source {
	if f.Subprogram == nil {
		return nil
	}
	byHeader := make([]*Source, len(f.Blocks))
	seen := map[int]bool{}
	// The last branch that bears a node is the surest to lead straight back.
	for _, b := range slices.Backward(f.Blocks) {
		node := b.Terminator().Attachment(marks.LoopNode)
		start, end := span(node)
		if start == nil || len(b.Succs) == 0 || seen[node.ID] {
			continue
		}
		seen[node.ID] = true
		header := slices.MinFunc(b.Succs, func(x, y *ir.Block) int { return x.Index - y.Index })
		if marks.Cleanup.Starts(header.Name) && b.Loop != nil {
			header = b.Loop.Header // A `continue` that leaves a scope on its way.
		}
		s := &Source{
			Start: start.Position, End: end.Position, first: start.Position, last: end.Position,
			Function: f.Subprogram, Instances: []Instance{{Function: f, Metadata: node}},
		}
		if header.Loop != nil && header.Loop.Header == header {
			s.Instances[0].Loop = header.Loop
			s.fitCode(header.Loop)
		} else {
			s.Instances[0].Irreducible = b.Dominator() != nil
		}
		byHeader[header.Index] = s
	}
	for _, l := range f.Loops {
		if byHeader[l.Header.Index] == nil {
			byHeader[l.Header.Index] = unmarked(l)
		}
	}
	var found []*Source
	for i, s := range byHeader {
		if s != nil && (s.Instances[0].Loop == nil || !isScheduler(s.Instances[0].Loop)) {
			if s.header = f.Blocks[i]; runsSections(s.Instances[0].Loop) {
				s.Kind = Sections
			}
			found = append(found, s)
		}
	}
	return found
}

// span returns the start and the end that a loop node records, or nils.
func span(node ir.Node) (start, end *ir.Location) {
	for _, element := range node.Elements() {
		if place := element.Location(); place != nil && place.Line > 0 {
			if start == nil {
				start = place
			}
			end = place
		}
	}
	return start, end
}

// fitCode mends a span that misses some of the loop's code. That of an OpenMP loop is only
// its pragma, and one that ends in a macro stops before the macro's arguments.
func (s *Source) fitCode(l *ir.Loop) {
	openMP := marks.OpenMPCondition.Starts(l.Header.Name)
	if openMP {
		s.directive = s.first
	}
	for in := range l.Instructions() {
		if in.Location == nil || in.Location.File != s.first.File || in.Location.InlinedAt != nil || isCleanup(in) {
			continue
		}
		if openMP && in.Op == "icmp" && in.Block == l.Header && in.Location.Line > 0 {
			s.Start = in.Location.Position
		}
		if in.Location.Compare(s.End) > 0 {
			s.End, s.last = in.Location.Position, in.Location.Position
		}
	}
}

// unmarked describes a loop that has no metadata by the positions of its code.
func unmarked(l *ir.Loop) *Source {
	f := l.Function()
	s := &Source{Kind: Generated, Function: f.Subprogram, Instances: []Instance{{Function: f, Loop: l}}}
	for in := range l.Instructions() {
		if in.Location == nil || in.Location.Line == 0 || in.Location.File != f.Subprogram.File || isCleanup(in) {
			continue
		}
		if p := in.Location.Position; s.first.Line == 0 || p.Compare(s.first) < 0 {
			s.first = p
		}
		if p := in.Location.Position; p.Compare(s.last) > 0 {
			s.last = p
		}
	}
	if s.first.Line == 0 {
		return nil
	}
	s.Start, s.End = s.first, s.last
	if label := l.Header.Label; label != nil {
		s.Kind, s.Start = Goto, label.Position
		if s.Start.Compare(s.first) < 0 {
			s.first = s.Start
		}
	} else if marks.StatementHeaders.Is(l.Header.Name) {
		// Its only way back leads through a cleanup, which clang does not mark.
		s.Kind = Statement
		if entry := l.Entries()[0].Terminator().Location; entry != nil && entry.Line > 0 {
			s.Start, s.first = entry.Position, entry.Position
		}
	}
	return s
}

// isCleanup reports code that is placed at the end of a scope, which may lie far past the loop.
func isCleanup(in *ir.Instruction) bool {
	return marks.Cleanup.Starts(in.Block.Name) || strings.HasPrefix(in.Callee(), "llvm.lifetime.")
}
