package report

import (
	"slices"

	"loopls/loop"
)

// A unitIndex finds the baseline's unit for a new one.
type unitIndex struct {
	all    []*loop.Unit
	byFile map[string][]*loop.Unit
	gone   []*loop.Unit // Their file is in no new unit, so it may have been renamed.
	used   map[*loop.Unit]bool
}

func indexUnits(baseline, units []loop.Unit) unitIndex {
	index := unitIndex{byFile: map[string][]*loop.Unit{}, used: map[*loop.Unit]bool{}}
	present := map[string]bool{}
	for _, u := range units {
		present[u.File] = true
	}
	for i := range baseline {
		old := &baseline[i]
		index.all = append(index.all, old)
		index.byFile[old.File] = append(index.byFile[old.File], old)
		if !present[old.File] {
			index.gone = append(index.gone, old)
		}
	}
	return index
}

func (x unitIndex) find(u *loop.Unit) *loop.Unit {
	candidates := x.byFile[u.File]
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(slices.Clone(x.gone), func(old *loop.Unit) bool { return !sameOwnLoops(old, u) })
	}
	if len(candidates) == 0 {
		return nil
	}
	likeness := func(old *loop.Unit) int {
		score := 0
		for _, same := range []bool{old.Target == u.Target, old.CPU == u.CPU, old.Preset == u.Preset, slices.Equal(old.Flags, u.Flags)} {
			score *= 2
			if same {
				score++
			}
		}
		return score
	}
	best := slices.MaxFunc(candidates, func(a, b *loop.Unit) int { return likeness(a) - likeness(b) })
	x.used[best] = true
	return best
}

func (x unitIndex) unused() []string {
	var files []string
	for _, old := range x.all {
		if !x.used[old] {
			files = append(files, old.File+when(len(x.byFile[old.File]) > 1, " for "+TargetName(*old)))
		}
	}
	return files
}

// sameOwnLoops reports whether most functions with loops in the old file are in the new one.
func sameOwnLoops(old, u *loop.Unit) bool {
	own := func(u *loop.Unit) map[string]bool {
		names := map[string]bool{}
		for _, l := range u.Loops {
			if l.File == u.File && l.Function != "main" {
				names[l.Function] = true
			}
		}
		return names
	}
	before, after, shared := own(old), own(u), 0
	for name := range before {
		if after[name] {
			shared++
		}
	}
	return 2*shared > len(before)
}
