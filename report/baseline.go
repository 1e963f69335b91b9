package report

import (
	"fmt"
	"slices"
	"strings"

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
		sameFamily, samePreset := Family(*old) == Family(*u), old.Preset == u.Preset
		sameCPU := old.CPU == u.CPU || !sameFamily && samePreset // Each family has its own names for CPUs.
		for _, same := range []bool{system(*old) == system(*u), sameCPU, samePreset, sameFamily, slices.Equal(old.Flags, u.Flags)} {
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
			files = append(files, old.File+when(len(x.byFile[old.File]) > 1, " for "+TargetName(*old)+when(x.severalFamilies(old.File), " with "+CompilerName(*old))))
		}
	}
	return files
}

func (x unitIndex) severalFamilies(file string) bool {
	units := x.byFile[file]
	return slices.ContainsFunc(units, func(u *loop.Unit) bool { return Family(*u) != Family(*units[0]) })
}

// fromOtherFamilies reports whether one unit is clang's and the other GCC's. Their differences would be no change in the code.
func fromOtherFamilies(old, u loop.Unit) bool {
	return Family(old) != Family(u) && old.Compiler != "" && u.Compiler != ""
}

// hasCounterpart reports whether a run has a unit for the file, the preset and the family of an old one.
func hasCounterpart(units []loop.Unit, old loop.Unit) bool {
	return slices.ContainsFunc(units, func(u loop.Unit) bool {
		return u.File == old.File && u.Preset == old.Preset && Family(u) == Family(old)
	})
}

// incomparable says what to do about a baseline from the other family of compilers.
func incomparable(old, u loop.Unit) error {
	remedy := "Write it again with `loopls check --format json`, on the commit that it was written for; " +
		"or add `--" + Family(old) + " " + strings.ReplaceAll(CompilerName(old), " ", "-") + "` to go on comparing " + Family(old) + "'s answers"
	if len(u.Loops) > 0 && u.Loops[0].AnsweredBy != "" {
		remedy = "This run could not use the build's compiler; `loopls doctor " + u.File + "` says why"
	}
	return fmt.Errorf("it holds the answers of %s, and this run those of %s, so their differences would say nothing about the code. %s",
		old.Compiler, u.Compiler, remedy)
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
