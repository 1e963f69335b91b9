package report

import (
	"cmp"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

// Hotter orders loops by their own time, and then by a profile's counts. Without either, all are equal.
func Hotter(a, b loop.Loop) int {
	return cmp.Or(cmp.Compare(b.OwnTime(), a.OwnTime()), cmp.Compare(totalTime(b), totalTime(a)), cmp.Compare(Hotness(b), Hotness(a)))
}

func totalTime(l loop.Loop) float64 {
	if l.Time == nil {
		return 0
	}
	return l.Time.Share
}

// Hotness is how often a profile saw the loop's body start. It is 0 without one.
func Hotness(l loop.Loop) int64 {
	if l.Profile == nil {
		return 0
	}
	return l.Profile.Hotness
}

var mostUrgentFirst = []loop.Grade{loop.GradeRefused, loop.GradePartly, loop.GradeDone, loop.GradeNeutral}

// urgency is 0 for a loop with a warning or an ignored hint, and grows as there is less to mend.
func urgency(l loop.Loop) int {
	if len(l.Alarms()) > 0 {
		return 0
	}
	return 1 + slices.Index(mostUrgentFirst, l.Grade())
}

// A Spot is where a source loop is, whatever its target.
type Spot struct {
	Root string
	loop.Position
}

// Spot returns where the entry's loop is.
func (e Entry) Spot() Spot { return Spot{e.Unit.Root, e.Position} }

// top returns the n loops that matter most: the hottest, and where nothing was measured, the deepest of the most urgent.
func top(entries []Entry, n int) map[Spot]bool {
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(Hotter(*a.Loop, *b.Loop), urgency(*a.Loop)-urgency(*b.Loop), b.Depth-a.Depth)
	})
	spots, chosen := lists.Distinct(lists.Map(entries, Entry.Spot)), map[Spot]bool{}
	for _, spot := range spots[:min(n, len(spots))] {
		chosen[spot] = true
	}
	return chosen
}
