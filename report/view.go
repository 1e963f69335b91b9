package report

import (
	"cmp"
	"math"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
)

// A View is a run's results as the formats show them. Its units are in the form that Unit.Relative gives.
type View struct {
	Units      []loop.Unit
	Entries    []Entry // The hottest first, then in source order.
	Labels     Labels
	Filter     Filter      // What chose the entries.
	Comparison *Comparison // Nil without a baseline.
}

// An Entry is one source loop on one compiler and target. A header's loop has the copies of all units that use it.
type Entry struct {
	*loop.Loop
	Unit *loop.Unit // The first that lists it.
}

// A Filter chooses loops. An empty list admits all.
type Filter struct {
	Paths     []string // Patterns for a file's path, a folder above it, or its name.
	Functions []string // Patterns for the function that a loop is written in.
	Outcomes  []loop.Grade
	Top       int // Of the loops that pass the rest, only this many that matter most. 0 keeps all.
}

// AdmitsPlace applies the filter's paths and functions, which need no verdict.
func (f Filter) AdmitsPlace(file, function string) bool {
	places := []string{path.Base(file)}
	for place := file; place != path.Dir(place); place = path.Dir(place) {
		places = append(places, place)
	}
	return matchesAny(lists.Map(f.Paths, path.Clean), places) && matchesAny(f.Functions, []string{function})
}

// String spells the filter as its options, and is "" for one that admits all.
func (f Filter) String() string {
	grades := strings.Join(lists.Map(f.Outcomes, func(g loop.Grade) string { return string(g) }), ",")
	return join(" ",
		strings.Join(lists.Map(f.Paths, func(p string) string { return "--path " + p }), " "),
		strings.Join(lists.Map(f.Functions, func(p string) string { return "--function " + p }), " "),
		when(grades != "", "--outcome "+grades), when(f.Top > 0, "--top "+strconv.Itoa(f.Top)))
}

func matchesAny(patterns, names []string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			matched, _ := path.Match(pattern, name) // A malformed pattern can still be a name.
			return matched || pattern == name || pattern == "."
		})
	})
}

// NewView gathers the loops of units, which it takes over. The filter's outcomes and top hide no change from a baseline.
func NewView(units []loop.Unit, comparison *Comparison, filter Filter) *View {
	v := &View{Units: units, Comparison: comparison, Entries: gather(units), Labels: labelsOf(units), Filter: filter}
	if len(filter.Paths)+len(filter.Functions)+len(filter.Outcomes) > 0 {
		v.filter(filter)
	}
	if filter.Top > 0 {
		chosen := top(v.Entries, filter.Top)
		v.keep(func(e Entry) bool { return chosen[e.Spot()] })
	}
	slices.SortStableFunc(v.Entries, func(a, b Entry) int {
		return cmp.Or(Hotter(*a.Loop, *b.Loop), strings.Compare(a.Unit.Root, b.Unit.Root), a.Compare(b.Position))
	})
	return v
}

// keep removes all loops but the wanted ones.
func (v *View) keep(wanted func(Entry) bool) {
	kept := map[*loop.Loop]bool{}
	for _, group := range sameLoops(v.Units) {
		if wanted(merged(group)) {
			for _, e := range group {
				kept[e.Loop] = true
			}
		}
	}
	for i, u := range v.Units {
		v.Units[i].Loops = nil
		for j, l := range u.Loops {
			if kept[&u.Loops[j]] {
				v.Units[i].Loops = append(v.Units[i].Loops, l)
			}
		}
	}
	v.Entries = gather(v.Units)
}

func (v *View) filter(f Filter) {
	v.keep(func(e Entry) bool {
		return f.AdmitsPlace(e.File, e.Function) && (len(f.Outcomes) == 0 || slices.Contains(f.Outcomes, e.Grade()))
	})
	if v.Comparison != nil {
		v.Comparison.Changes = slices.DeleteFunc(v.Comparison.Changes, func(c Change) bool { return !f.AdmitsPlace(c.File, c.Function) })
	}
}

func gather(units []loop.Unit) []Entry { return lists.Map(sameLoops(units), merged) }

// sameLoops groups the units' loops by the source loop, compiler and target that they describe.
func sameLoops(units []loop.Unit) [][]Entry {
	type place struct {
		loop.Position
		root, preset, target, build, compiler, function string
	}
	var groups [][]Entry
	index := map[place][]int{} // A macro can put several loops in one place.
	for i := range units {
		u := &units[i]
		seen := map[place]int{}
		for j, l := range u.Loops {
			p := place{l.Position, u.Root, u.Preset, u.Target, u.Build, Family(*u), unqualified(l.Function)}
			if seen[p] == len(index[p]) {
				index[p] = append(index[p], len(groups))
				groups = append(groups, nil)
			}
			group := &groups[index[p][seen[p]]]
			*group = append(*group, Entry{&u.Loops[j], u})
			seen[p]++
		}
	}
	return groups
}

// unqualified drops a function's class and namespace, which only a unit that compiles it knows.
func unqualified(function string) string { return function[strings.LastIndexByte(function, ':')+1:] }

// merged joins what several units say of one loop.
func merged(group []Entry) Entry {
	compiled := slices.DeleteFunc(slices.Clone(group), func(e Entry) bool { return !e.IsCompiled() })
	if len(compiled) < 2 {
		return append(compiled, group[0])[0]
	}
	l := *compiled[0].Loop
	l.Copies, l.Warnings, l.Hints = nil, nil, slices.Clone(l.Hints)
	tripsDiffer := slices.ContainsFunc(compiled, func(e Entry) bool { return !e.Trip.Equal(l.Trip) })
	cpusDiffer := slices.ContainsFunc(compiled, func(e Entry) bool { return e.Unit.CPU != compiled[0].Unit.CPU })
	byFunction := map[string][]loop.Copy{}
	for _, e := range compiled {
		for _, c := range e.Copies {
			if tripsDiffer && c.Trip == nil {
				c.Trip = &e.Trip
			}
			c.Variant = cmp.Or(c.Variant, when(cpusDiffer, e.Unit.CPU))
			if !slices.ContainsFunc(byFunction[c.Function], func(known loop.Copy) bool { return identical(known, c) }) {
				byFunction[c.Function] = append(byFunction[c.Function], c)
				l.Copies = append(l.Copies, c)
			}
		}
		l.Warnings = append(l.Warnings, e.Warnings...)
		mergeHints(l.Hints, e.Hints)
	}
	l.Profile = totalProfile(compiled)
	if tripsDiffer {
		l.Trip = loop.Trip{Kind: loop.Unknown}
	}
	l.Warnings = lists.Distinct(l.Warnings)
	l.Summary = Summary(l)
	return Entry{&l, compiled[0].Unit}
}

// totalProfile adds up what was measured in each unit. Equal figures count once:
// the units that share an inline function also share its counters.
func totalProfile(group []Entry) *loop.Profile {
	group = slices.DeleteFunc(slices.Clone(group), func(e Entry) bool { return e.Profile == nil })
	if len(group) == 0 {
		return nil
	}
	total, entries := loop.Profile{Sampled: group[0].Profile.Sampled}, 0.0
	for _, p := range lists.Distinct(lists.Map(group, func(e Entry) loop.Profile { return *e.Profile })) {
		total.Hotness += p.Hotness
		if p.AverageTrip > 0 {
			entries += float64(p.Hotness) / p.AverageTrip
		}
	}
	if entries > 0 {
		// Averages are given to one decimal.
		total.AverageTrip = math.Round(10*float64(total.Hotness)/entries) / 10
	}
	return &total
}

func mergeHints(into, others []loop.Hint) {
	for i, h := range into {
		for _, other := range others {
			if other.Position == h.Position && other.Option == h.Option && other.Status != h.Status {
				into[i].Status, into[i].Why = loop.Partly, cmp.Or(h.Why, other.Why)
			}
		}
	}
}

func identical[T any](a, b T) bool { return reflect.DeepEqual(a, b) }
