package loopmeta

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// tellTwins picks among the loops that one macro made. Positions cannot tell
// them apart, but the nesting and the names of blocks survive optimization.
func (t *tracer) tellTwins(l *ir.Loop, twins []Site) Site {
	index := func(s *Source) int {
		return slices.IndexFunc(twins, func(site Site) bool { return site.Source == s })
	}
	for _, child := range l.Children {
		if c := t.copies[child]; c != nil && c.InlinedAt == twins[0].InlinedAt {
			if i := index(c.Source.Parent); i >= 0 {
				return twins[i]
			}
		}
	}
	// An outer loop's blocks are often named after the loop inside it.
	if tall := slices.DeleteFunc(slices.Clone(twins), func(site Site) bool { return height(site.Source, twins) < t.height(l, twins[0]) }); len(tall) > 0 {
		twins = tall
	}
	lowered := twins[0].Source.Instances[0].Function
	for _, b := range namedAfter(l) {
		if i := index(t.sources.Of(loopNamed(lowered, b.Name))); i >= 0 {
			return twins[i]
		}
	}
	// With no name to go by, take the innermost twins in the order of the code.
	innermost := slices.DeleteFunc(slices.Clone(twins), func(site Site) bool {
		return slices.ContainsFunc(twins, func(other Site) bool { return other.Source.Parent == site.Source })
	})
	later := 0
	for other, c := range t.copies {
		if other.Header.Index > l.Header.Index && ShapeOf(other) == ShapeOf(l) && slices.Contains(innermost, c.Site) {
			later++
		}
	}
	return innermost[later%len(innermost)]
}

// height counts the levels of twins inside s.
func height(s *Source, twins []Site) int {
	levels := 0
	for _, site := range twins {
		if site.Source.Parent == s {
			levels = max(levels, 1+height(site.Source, twins))
		}
	}
	return levels
}

// height counts the levels of loops inside l that were written at the same place as twin.
func (t *tracer) height(l *ir.Loop, twin Site) int {
	levels := 0
	for _, child := range l.Children {
		if back := backLocation(child); back == nil || back.InlinedAt == twin.InlinedAt && back.Position == twin.Source.Start {
			levels = max(levels, 1+t.height(child, twin))
		}
	}
	return levels
}

// namedAfter returns the blocks that may bear the name of the loop's source. A
// vector loop has none of its own, so its scalar remainder and its preheaders stand in.
func namedAfter(l *ir.Loop) []*ir.Block {
	if ShapeOf(l) == Scalar {
		return append([]*ir.Block{l.Header}, l.Latches...)
	}
	var blocks []*ir.Block
	for _, next := range loopsAfter(l) {
		if ShapeOf(next) == Scalar && WasVectorized(next) {
			blocks = append(blocks, next.Header)
		}
	}
	for b, n := l.Header.Dominator(), 0; b != nil && n < nearbyBlocks; b, n = b.Dominator(), n+1 {
		if marks.Preheader.On(b.Name) || marks.RotatedEntry.On(b.Name) {
			return append(blocks, b)
		}
	}
	return blocks
}

// loopNamed returns the lowered loop of the block that a name such as "for.body4.us.i" was made from.
func loopNamed(lowered *ir.Function, name string) *ir.Loop {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if b := lowered.Block(name[:end]); b != nil {
			return b.Loop
		}
	}
	return nil
}
