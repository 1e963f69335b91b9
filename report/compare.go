package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"loopls/loop"
)

// A Comparison is the difference from a baseline.
type Comparison struct {
	Notes   loop.List[string] `json:"notes"` // What limits the comparison.
	Changes loop.List[Change] `json:"changes"`
}

// A Direction says whether a change is for the worse.
type Direction string

// The directions, in the order in which changes are listed.
const (
	Lost    Direction = "lost"
	Gained  Direction = "gained"
	Changed Direction = "changed"
)

// A Change is one difference in one loop, at the loop's present place.
type Change struct {
	loop.Position
	Function    string    `json:"function"`
	Fingerprint string    `json:"fingerprint"`
	Target      string    `json:"target"`
	Direction   Direction `json:"direction"`
	What        string    `json:"what"` // The name of a row of measures, "hint" or "summary".
	Message     string    `json:"message"`
	Before      string    `json:"before"`
	After       string    `json:"after"`

	Unit    *loop.Unit `json:"-"`
	hotness int64
}

// Count returns the number of changes in one direction.
func (c *Comparison) Count(d Direction) int {
	return len(slices.DeleteFunc(slices.Clone(c.Changes), func(change Change) bool { return change.Direction != d }))
}

// Compare finds what changed since a baseline. Spills are compared only on request.
// A baseline that can show no loss is an error.
func Compare(baseline, units []loop.Unit, spills bool) (*Comparison, error) {
	c := &Comparison{}
	index := indexUnits(baseline, units)
	var unpaired []string
	for i := range units {
		u := &units[i]
		if len(u.Errors) > 0 {
			index.find(u)
			continue
		}
		old := index.find(u)
		if old == nil || len(old.Errors) > 0 {
			unpaired = append(unpaired, u.File)
			continue
		}
		if spills && countsSpills(*u) && !countsSpills(*old) && len(old.Loops) > 0 && !anyCountsSpills(baseline) {
			return nil, errors.New("the baseline has no spill counts: write it with --spills")
		}
		if old.HasNote(loop.RecordsOnly) != u.HasNote(loop.RecordsOnly) {
			return nil, errors.New("only one of the baseline and this run is from --records, which see less: make both in the same way")
		}
		if was, is := Toolchain(*old), Toolchain(*u); was != is {
			c.Notes = append(c.Notes, fmt.Sprintf("the baseline is from %s; this run used %s", was, is))
		}
		c.Changes = append(c.Changes, compareUnits(old, u, spills)...)
	}
	if len(unpaired) > 0 && len(unpaired) == len(units) {
		return nil, fmt.Errorf("the baseline has no results for %s, so nothing can be compared", someOf(distinct(unpaired), 3))
	}
	for _, note := range []struct {
		words string
		files []string
	}{{"not in the baseline: ", unpaired}, {"in the baseline, but not in this run: ", index.unused()}} {
		if len(note.files) > 0 {
			c.Notes = append(c.Notes, note.words+someOf(distinct(note.files), 5))
		}
	}
	c.Notes = distinct(c.Notes)
	c.sort()
	return c, nil
}

// sort also keeps one of the changes that a header's loop shows in many units.
func (c *Comparison) sort() {
	type subject struct {
		loop.Position
		target, message string
	}
	c.Changes = mapped(groupBy(c.Changes, func(x Change) subject { return subject{x.Position, x.Target, x.Message} }), func(same []Change) Change { return same[0] })
	order := []Direction{Lost, Gained, Changed}
	slices.SortStableFunc(c.Changes, func(a, b Change) int {
		return cmp.Or(slices.Index(order, a.Direction)-slices.Index(order, b.Direction), cmp.Compare(b.hotness, a.hotness), a.Compare(b.Position))
	})
}

func anyCountsSpills(units []loop.Unit) bool { return slices.ContainsFunc(units, countsSpills) }

func countsSpills(u loop.Unit) bool {
	return slices.ContainsFunc(u.Loops, func(l loop.Loop) bool {
		return slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Spills != nil })
	})
}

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

func compareUnits(old, u *loop.Unit, spills bool) []Change {
	before := slices.Clone(old.Loops)
	for i := range before {
		if before[i].File == old.File {
			before[i].File = u.File
		}
	}
	var changes []Change
	for i, j := range Match(before, u.Loops) {
		if j < 0 {
			continue
		}
		was, is := before[j], u.Loops[i]
		for _, c := range compareLoops(placed{was, old}, placed{is, u}, spills) {
			c.Position, c.Function, c.Fingerprint, c.Target = is.Position, is.Function, is.Fingerprint, TargetName(*u)
			c.Before, c.After, c.Unit, c.hotness = Summary(was), Summary(is), u, Hotness(is)
			changes = append(changes, c)
		}
	}
	return changes
}
