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

	options loop.CompareOptions
	labels  Labels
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
	c := &Comparison{options: loop.CompareOptions{Spills: spills}, labels: labelsOf(units)}
	index := indexUnits(baseline, units)
	var unpaired []string
	var rest leftovers
	compared, failed := false, false
	for i := range units {
		u := &units[i]
		if len(u.Errors) > 0 {
			index.find(u)
			failed = true
			continue
		}
		old := index.find(u)
		if old != nil && fromOtherFamilies(*old, *u) {
			if !hasCounterpart(units, *old) {
				return nil, incomparable(*old, *u)
			}
			unpaired = append(unpaired, u.File+" with "+CompilerName(*u)) // A second compiler has joined the run.
			continue
		}
		if old == nil || len(old.Errors) > 0 {
			unpaired = append(unpaired, u.File)
			for _, l := range u.Loops {
				rest.added = append(rest.added, loop.InUnit{Loop: l, Unit: u})
			}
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
		c.compareUnits(old, u, &rest)
		compared = true
	}
	if !compared && !failed {
		return nil, fmt.Errorf("the baseline has no results for %s, so nothing can be compared", cmp.Or(someOf(lists.Distinct(unpaired), mostPaths), "this run"))
	}
	c.compareLeftovers(rest)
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

func countsSpills(u loop.Unit) bool {
	return slices.ContainsFunc(u.Loops, func(l loop.Loop) bool {
		return slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Spills != nil })
	})
}

// leftovers are the loops that have no pair in their own unit.
type leftovers struct{ gone, added []loop.InUnit }

func (c *Comparison) compareUnits(old, u *loop.Unit, rest *leftovers) {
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
		c.add(loop.InUnit{Loop: before[j], Unit: old}, loop.InUnit{Loop: u.Loops[i], Unit: u})
	}
	for j, l := range old.Loops {
		if !paired[j] {
			rest.gone = append(rest.gone, loop.InUnit{Loop: l, Unit: old})
		}
	}
}

// compareLeftovers follows functions that moved to another file, and names the loops that the gate could not judge.
func (c *Comparison) compareLeftovers(rest leftovers) {
	type text struct {
		target, family, function string
		header, body             uint32
	}
	textOf := func(l loop.InUnit) text {
		return text{TargetName(*l.Unit), Family(*l.Unit), l.Function, l.Sketch.Header, l.Sketch.Body}
	}
	gone := map[text][]loop.InUnit{}
	for _, l := range rest.gone {
		gone[textOf(l)] = append(gone[textOf(l)], l)
	}
	var removed, added []string
	for _, l := range rest.added {
		if same := gone[textOf(l)]; len(same) > 0 && sketched(l.Loop) {
			c.add(same[0], l)
			gone[textOf(l)] = same[1:]
		} else {
			added = append(added, l.Place())
		}
	}
	for _, l := range rest.gone {
		if len(gone[textOf(l)]) > 0 {
			removed = append(removed, l.Place()+" in "+l.Function)
		}
	}
	c.note("loops of the baseline that are gone: ", removed)
	c.note("new loops, which have nothing to be compared with: ", added)
}

func (c *Comparison) note(words string, list []string) {
	if len(list) > 0 {
		c.Notes = append(c.Notes, words+someOf(lists.Distinct(list), mostNames))
	}
}

func (c *Comparison) add(was, is loop.InUnit) {
	// A stored summary says what the lens said then, with the words of that release.
	before, after := cmp.Or(was.Summary, Summary(was.Loop)), cmp.Or(is.Summary, Summary(is.Loop))
	was.Loop, is.Loop = asStored(withoutOptional(was.Loop)), asStored(withoutOptional(is.Loop))
	for _, d := range loop.Compare(was, is, c.options) {
		c.Changes = append(c.Changes, Change{
			Position: is.Position, Function: is.Function, Fingerprint: is.Fingerprint, Target: TargetName(*is.Unit),
			Compiler: c.labels.Compiler(*is.Unit), Direction: d.Direction, Aspect: d.Aspect,
			Message: DifferenceText(d, is.Loop), Before: before, After: after,
			Unit: is.Unit, hotness: Hotness(is.Loop),
		})
	}
}
