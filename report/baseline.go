package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// A unitIndex pairs the units of a run with those of the baseline.
type unitIndex struct {
	all     []*loop.Unit
	byFile  map[string][]*loop.Unit
	earlier map[*loop.Unit]*loop.Unit // By the unit of the run.
	used    map[*loop.Unit]bool
}

func indexUnits(baseline, units []loop.Unit) unitIndex {
	x := unitIndex{byFile: map[string][]*loop.Unit{}, earlier: map[*loop.Unit]*loop.Unit{}, used: map[*loop.Unit]bool{}}
	present := map[string][]*loop.Unit{}
	for i, u := range units {
		present[u.File] = append(present[u.File], &units[i])
	}
	var gone []*loop.Unit // Their file is in no new unit, so it may have been renamed.
	for i := range baseline {
		old := &baseline[i]
		x.all = append(x.all, old)
		x.byFile[old.File] = append(x.byFile[old.File], old)
		if present[old.File] == nil {
			gone = append(gone, old)
		}
	}
	for file, builds := range present {
		olds := x.byFile[file]
		if len(olds) == 0 {
			olds = lists.Filter(gone, func(old *loop.Unit) bool { return sameOwnLoops(old, builds[0]) })
		}
		x.pairBuilds(olds, builds)
	}
	return x
}

// pairBuilds pairs the builds of one file, the most alike first. Each is paired
// once, so that a build which has joined the run is not held against another.
func (x unitIndex) pairBuilds(olds, builds []*loop.Unit) {
	type pair struct{ old, now *loop.Unit }
	var pairs []pair
	for _, now := range builds {
		for _, old := range olds {
			if !fromOtherFamilies(*old, *now) || !hasCounterpart(builds, old) {
				pairs = append(pairs, pair{old, now})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return buildLikeness(b.old, b.now) - buildLikeness(a.old, a.now) })
	taken := map[*loop.Unit]bool{}
	for _, p := range pairs {
		if !taken[p.old] && x.earlier[p.now] == nil {
			x.earlier[p.now], taken[p.old], x.used[p.old] = p.old, true, true
		}
	}
}

// buildLikeness is higher for units that were built more alike. Each respect outweighs all later ones.
func buildLikeness(old, u *loop.Unit) int {
	sameFamily, samePreset := Family(*old) == Family(*u), old.Preset == u.Preset
	sameCPU := old.CPU == u.CPU || !sameFamily && samePreset // Each family has its own names for CPUs.
	was, is := codeFlags(*old), codeFlags(*u)
	score := 0
	for _, same := range []bool{
		system(*old) == system(*u), sameCPU, samePreset, sameFamily,
		slices.Equal(machineFlags(was), machineFlags(is)), slices.Equal(was, is), buildOf(*old).level == buildOf(*u).level,
		old.HasNote(loop.UnoptimizedBuild) == u.HasNote(loop.UnoptimizedBuild), slices.Equal(old.Flags, u.Flags),
	} {
		score *= 2
		if same {
			score++
		}
	}
	return score
}

func machineFlags(flags []string) []string {
	return lists.Filter(flags, func(flag string) bool { return strings.HasPrefix(flag, "-m") })
}

// deleted returns the baseline's units that have no pair because their file is no longer there.
func (x unitIndex) deleted(run *loop.Unit) []*loop.Unit {
	return lists.Filter(x.all, func(old *loop.Unit) bool {
		if x.used[old] {
			return false
		}
		_, err := os.Stat(Path(run, old.File))
		return errors.Is(err, fs.ErrNotExist)
	})
}

// nameOf names a unit of the run that has no pair.
func (x unitIndex) nameOf(u *loop.Unit) string {
	olds := x.byFile[u.File]
	switch {
	case len(olds) == 0:
		return u.File
	case fromOtherFamilies(*olds[0], *u):
		return u.File + " with " + CompilerName(*u)
	}
	return u.File + " for " + join(" ", append([]string{TargetName(*u)}, machineFlags(codeFlags(*u))...)...)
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

// hasCounterpart reports whether one of a file's builds has the preset and the family of an old one.
func hasCounterpart(builds []*loop.Unit, old *loop.Unit) bool {
	return slices.ContainsFunc(builds, func(u *loop.Unit) bool { return u.Preset == old.Preset && Family(*u) == Family(*old) })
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
