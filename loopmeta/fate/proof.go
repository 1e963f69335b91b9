package fate

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
)

// strays are the loops of the optimized module that belong to no loop of the source.
type strays struct {
	positions []loop.Position // Of their code, through all inlined calls. Sorted.
	unplaced  bool            // One is in a function that has no positions at all.
}

func findStrays(lineage loopmeta.Lineage, optimized *ir.Module) strays {
	var found strays
	for _, s := range lineage.All {
		if s.Kind != loopmeta.Generated || len(s.Instances) > 0 {
			continue
		}
		for _, d := range lineage.Descendants[s] {
			found.add(d.Loop)
		}
	}
	slices.SortFunc(found.positions, loop.Position.Compare)
	found.unplaced = slices.ContainsFunc(optimized.Functions, func(f *ir.Function) bool { return f.Subprogram == nil && len(f.Loops) > 0 })
	return found
}

func (s *strays) add(l *ir.Loop) {
	for in := range l.Instructions() {
		for frame := in.Location; frame != nil && in.Block.Loop == l; frame = frame.InlinedAt {
			s.positions = append(s.positions, frame.Position)
		}
	}
}

// doubt says why a loop that is not found, and that no pass claims to have removed, may
// still be in the program. It returns "" if all code is accounted for, which proves it gone.
func (j *joiner) doubt(c *Fate) string {
	next, _ := slices.BinarySearchFunc(j.strays.positions, c.Source.Start, loop.Position.Compare)
	switch {
	case next < len(j.strays.positions) && c.Source.Holds(j.strays.positions[next]):
		return "some of its code is in a loop that clang made, so it may still repeat there"
	case len(c.Outside) > 0:
		return ""
	case j.strays.unplaced:
		return "it may have been inlined into a function that has no debug information"
	case slices.ContainsFunc(c.Source.Instances, j.definedElsewhere):
		return "calls go to another definition of its function, which this file's code does not hold"
	}
	return ""
}

// definedElsewhere reports a function whose body was only there to be inlined, or that was merged with an equal one.
func (j *joiner) definedElsewhere(i loopmeta.Instance) bool {
	return j.optimized.Function(i.Function.Name) == nil && j.optimized.Global(i.Function.Name) != ""
}
