package loopmeta

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
)

// levelAmongTwins counts the loops around a lowered one that have the same start, as those of one macro do.
func levelAmongTwins(s *Source, starts map[*ir.Loop]loop.Position) int {
	level := 0
	for l := s.header.Loop; l != nil; l = l.Parent {
		if l != s.Instances[0].Loop && starts[l] == s.Start {
			level++
		}
	}
	return level
}

// twinAround picks among the levels of a nest that one macro made: the one around l's inner loops, or else the innermost.
func (t *tracer) twinAround(l *ir.Loop, twins []Site) Site {
	for _, child := range l.Children {
		if c := t.copies[child]; c != nil && c.InlinedAt == twins[0].InlinedAt {
			if i := slices.IndexFunc(twins, func(site Site) bool { return site.Source == c.Source.Parent }); i >= 0 {
				return twins[i]
			}
		}
	}
	return slices.MaxFunc(twins, func(a, b Site) int { return a.Source.Depth() - b.Source.Depth() })
}
