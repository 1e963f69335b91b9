package clang

import (
	"slices"

	"loopls/explain/hints"
	"loopls/frontend"
	"loopls/loop"
)

// A collapsedLoop is an inner loop that OpenMP's `collapse` joins with the one under the directive.
type collapsedLoop struct {
	head loop.Loop
	into loop.Position
}

// collapsedInto returns the start of the loop with which a written one is joined, if it is.
func collapsedInto(file *frontend.File, written frontend.Loop, source sourceFacts) (loop.Position, bool) {
	for written.Parent >= 0 {
		written = file.Loops[written.Parent]
		if around := source.loops.StartingAt(file.Position(written.Start)); len(around) > 0 {
			return around[0].Start, slices.ContainsFunc(source.pragmas[around[0]], hints.Pragma.Collapses)
		}
	}
	return loop.Position{}, false
}

// withVerdicts gives each collapsed loop the count and the verdict of the one loop that runs the whole nest.
func withVerdicts(collapsed []collapsedLoop, explained []loop.Loop) (loops []loop.Loop) {
	for _, inner := range collapsed {
		i := slices.IndexFunc(explained, func(l loop.Loop) bool { return l.Position == inner.into })
		if i < 0 {
			continue
		}
		l := inner.head
		l.Function, l.Trip, l.Warnings, l.Copies = explained[i].Function, explained[i].Trip, explained[i].Warnings, nil
		for _, c := range explained[i].Copies {
			c.Results = append(slices.Clip(c.Results), loop.Apply(loop.Collapsed{}))
			l.Copies = append(l.Copies, c)
		}
		loops = append(loops, l)
	}
	return loops
}
