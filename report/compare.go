package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

// A Comparison is the difference from a baseline.
type Comparison struct {
	Notes   loop.List[string] `json:"notes"` // What limits the comparison.
	Changes loop.List[Change] `json:"changes"`

	spills  bool
	labels  Labels
	sources parsedSources
	excused []string // The places of losses that are only in loopls's reading.
}

// A Change is one difference in one loop, at the loop's present place.
type Change struct {
	loop.Position
	Function    string         `json:"function"`
	Fingerprint string         `json:"fingerprint"`
	Target      string         `json:"target"`
	Compiler    string         `json:"compiler,omitempty"` // Set if the run has several.
	Direction   loop.Direction `json:"direction"`
	Aspect      loop.Aspect    `json:"what"`
	Message     string         `json:"message"`
	Before      string         `json:"before"`
	After       string         `json:"after"`

	Unit    *loop.Unit `json:"-"`
	hotness int64
}

// Count returns the number of changes in one direction.
func (c *Comparison) Count(d loop.Direction) int {
	return len(lists.Filter(c.Changes, func(change Change) bool { return change.Direction == d }))
}

// Compare finds what changed since a baseline. Spills are compared only on request.
// A baseline that can show no loss is an error.
func Compare(baseline, units []loop.Unit, spills bool) (*Comparison, error) {
	if len(baseline) > 0 && !slices.ContainsFunc(baseline, hasLoops) && slices.ContainsFunc(units, hasLoops) {
		return nil, errors.New("the baseline lists no loop, so nothing can be compared: write it again, with no filter")
	}
	c := &Comparison{spills: spills, labels: labelsOf(units), sources: parsedSources{}}
	index, rest := indexUnits(baseline, units), newLeftovers(baseline, units)
	var unpaired []string
	compared, failed := false, false
	for i := range units {
		u := &units[i]
		old := index.earlier[u]
		switch {
		case len(u.Errors) > 0:
			failed = true
			continue
		case old != nil && fromOtherFamilies(*old, *u):
			return nil, incomparable(*old, *u)
		case old == nil && len(index.byFile[u.File]) > 0: // A second build or compiler has joined the run.
			unpaired = append(unpaired, index.nameOf(u))
			continue
		case old == nil || len(old.Errors) > 0:
			unpaired = append(unpaired, u.File)
			rest.added = append(rest.added, loopsOf(u)...)
			continue
		}
		if spills && countsSpills(*u) && len(old.Loops) > 0 && !slices.ContainsFunc(baseline, countsSpills) {
			return nil, errors.New("the baseline has no spill counts: write it with --spills")
		}
		if old.HasNote(loop.RecordsOnly) != u.HasNote(loop.RecordsOnly) {
			return nil, errors.New("only one of the baseline and this run is from --records, which see less: make both in the same way")
		}
		if buildOf(*old) != buildOf(*u) {
			c.Notes = append(c.Notes, fmt.Sprintf("the baseline is from %s; this run used %s", Toolchain(*old), Toolchain(*u)))
		}
		c.compareUnits(old, u, rest)
		compared = true
	}
	if !compared && !failed {
		return nil, fmt.Errorf("the baseline has no results for %s, so nothing can be compared", cmp.Or(someOf(lists.Distinct(unpaired), mostPaths), "this run"))
	}
	c.addUnoptimizedEntries(index, units)
	for _, old := range index.deleted(&units[0]) {
		rest.gone = append(rest.gone, loopsOf(old)...)
	}
	c.compareLeftovers(rest)
	c.note("another version of loopls wrote the baseline, so write it again to gate the warnings and guards of these unedited loops: ", c.excused)
	c.note("not in the baseline: ", unpaired)
	c.note("in the baseline, but not in this run: ", index.unused())
	c.Notes = lists.Distinct(c.Notes)
	c.sort()
	return c, nil
}

// sort also keeps one of the changes that a header's loop shows in many units.
func (c *Comparison) sort() {
	type printed struct {
		loop.Position
		target, compiler, message string
	}
	lines := lists.GroupBy(c.Changes, func(x Change) printed { return printed{x.Position, x.Target, x.Compiler, x.Message} })
	c.Changes = lists.Map(lines, func(same []Change) Change { return same[0] })
	order := []loop.Direction{loop.Lost, loop.Gained, loop.Changed}
	slices.SortStableFunc(c.Changes, func(a, b Change) int {
		byDirection := slices.Index(order, a.Direction) - slices.Index(order, b.Direction)
		return cmp.Or(byDirection, cmp.Compare(b.hotness, a.hotness), a.Compare(b.Position))
	})
}

func hasLoops(u loop.Unit) bool { return len(u.Loops) > 0 }

func countsSpills(u loop.Unit) bool {
	return slices.ContainsFunc(u.Loops, func(l loop.Loop) bool {
		return slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Spills != nil })
	})
}

func (c *Comparison) compareUnits(old, u *loop.Unit, rest *leftovers) {
	rest.successors[old] = u
	before := slices.Clone(old.Loops)
	for i := range before {
		if before[i].File == old.File {
			before[i].File = u.File
		}
	}
	paired := make([]bool, len(before))
	for i, j := range Match(before, u.Loops) {
		if j < 0 {
			rest.added = append(rest.added, loop.InUnit{Loop: u.Loops[i], Unit: u})
			continue
		}
		paired[j] = true
		c.addPair(loop.InUnit{Loop: old.Loops[j], Unit: old}, loop.InUnit{Loop: u.Loops[i], Unit: u}, rest)
	}
	for j, l := range old.Loops {
		if !paired[j] {
			rest.gone = append(rest.gone, loop.InUnit{Loop: l, Unit: old})
		}
	}
}

func (c *Comparison) note(words string, list []string) {
	if len(list) > 0 {
		c.Notes = append(c.Notes, words+someOf(lists.Distinct(list), mostNames))
	}
}

func (c *Comparison) addPair(was, is loop.InUnit, rest *leftovers) {
	rest.notePair(loopPair{was, is})
	for _, d := range c.differences(was, is) {
		if onlyBetterKnown(d, was, is) {
			d = loop.Difference{Aspect: loop.AspectOther, Direction: loop.Changed}
			c.excused = append(c.excused, is.Place())
		}
		c.Changes = append(c.Changes, c.change(d, was, is))
	}
}

func (c *Comparison) differences(was, is loop.InUnit) []loop.Difference {
	was.Loop, is.Loop = asStored(withoutOptional(was.Loop)), asStored(withoutOptional(is.Loop))
	livesOn := func(old string, newNames []string) bool { return c.sources.livesOn(is, old, newNames) }
	return loop.Compare(was, is, loop.CompareOptions{Spills: c.spills, LivesOn: livesOn})
}

func (c *Comparison) change(d loop.Difference, was, is loop.InUnit) Change {
	// A stored summary says what the lens said then, with the words of that release.
	before, after := cmp.Or(was.Summary, Summary(was.Loop)), cmp.Or(is.Summary, Summary(is.Loop))
	return Change{
		Position: is.Position, Function: is.Function, Fingerprint: is.Fingerprint, Target: TargetName(*is.Unit),
		Compiler: c.labels.Compiler(*is.Unit), Direction: d.Direction, Aspect: d.Aspect,
		Message: DifferenceText(d, is.Loop), Before: before, After: after,
		Unit: is.Unit, hotness: Hotness(is.Loop),
	}
}
