package loop

import (
	"slices"

	"loopls/internal/lists"
)

// An InUnit is a loop with the unit that lists it, where the loops around it can be found.
type InUnit struct {
	Loop
	Unit *Unit
}

// A Direction says whether a difference is for the worse.
type Direction string

// The directions, in the order in which differences are listed.
const (
	Lost    Direction = "lost"
	Gained  Direction = "gained"
	Changed Direction = "changed" // Neither better nor worse.
)

// A Difference is one aspect in which a loop is not as it was.
type Difference struct {
	Aspect    Aspect
	Direction Direction

	// Before and After are the copies that show it, for an aspect of copies.
	Before, After Copy
	// Where is a copy in the function that it concerns, or nil if the loop was compared in one function only.
	Where *Copy

	Hint Hint     // For AspectHint: as it is, or as it was if it is Gone.
	Gone bool     // The hint is no longer there.
	Typo *Warning // What has taken its place, if anything has.

	Warning Warning // For AspectWarning.
}

// CompareOptions hold what Compare cannot tell from two loops.
type CompareOptions struct {
	Spills bool // They are compared only on request.
	// LivesOn reports whether the later loop's function still has a variable of an old name,
	// apart from those of the new names. If it is nil, any variable may have been renamed.
	LivesOn func(old string, newNames []string) bool
}

// Compare returns how a loop differs from an earlier one, which need not have the
// same text or place. It returns nothing for two that are the same in every aspect.
func Compare(before, after InUnit, options CompareOptions) []Difference {
	// The verdicts of such a build are a preview, and no code that anyone runs.
	if after.Unit.HasNote(UnoptimizedBuild) && !before.Unit.HasNote(UnoptimizedBuild) && before.IsCompiled() {
		return []Difference{{Aspect: AspectUnoptimized, Direction: Lost}}
	}
	var list []Difference
	pairs := pairCopies(before, after)
	for _, compare := range comparers {
		for _, pair := range pairs {
			d, differs := compare(pair, options)
			if len(pairs) > 1 {
				d.Where = &pair.after.copies[0]
			}
			if differs {
				list = append(list, d)
			}
		}
	}
	list = withWarnings(list, before.Loop, after.Loop)
	list = slices.Concat(list, changedHints(before.Loop, after.Loop), droppedHints(before.Loop, after.Loop))
	if len(list) > 0 {
		return list
	}
	if was, is := before.Outcome(), after.Outcome(); !was.SameResults(is) || !slices.Equal(was.Causes, is.Causes) {
		return []Difference{{Aspect: AspectOther, Direction: Changed}}
	}
	return nil
}

// withWarnings amends the differences of copies by what warnings say of their vector code.
func withWarnings(list []Difference, before, after Loop) []Difference {
	// A warning names no copy, so among several the others may have had good code.
	if before.HasBadVectorCode() && (len(before.MainCopies()) == 1 || before.Warns(WrongCode)) {
		list = slices.DeleteFunc(list, func(d Difference) bool { return d.Direction == Lost && d.Aspect == AspectVectorization })
	}
	for _, w := range after.Warnings {
		if isNewHarm(w, before, after) {
			list = slices.DeleteFunc(list, func(d Difference) bool { return d.Direction == Gained && d.Aspect == AspectVectorization })
			return append(list, Difference{Aspect: AspectWarning, Direction: Lost, Warning: w})
		}
	}
	return list
}

// isNewHarm reports a warning of bad vector code that leaves a loop worse than it was.
func isNewHarm(w Warning, before, after Loop) bool {
	if bad := (Loop{Warnings: []Warning{w}}).HasBadVectorCode(); !bad || before.Warns(w.Code, WrongCode) || !before.IsCompiled() {
		return false
	}
	// The warning may be about the copy of a new call, which has lost nothing.
	calledMore := before.Sketch.Body == after.Sketch.Body && len(calls(after)) > len(calls(before))
	switch w.Code {
	case WrongCode:
		return true
	case DeadVectorLoop:
		return false // It is about one copy, for which vectorScore counts it.
	case Scalarized: // It is no worse than scalar code.
		good := slices.ContainsFunc(before.MainCopies(), func(c Copy) bool { return c.IsVectorCode() || c.IsReplaced() })
		return good && !before.HasBadVectorCode() && !calledMore
	default:
		return !calledMore
	}
}

// calls returns the places at which a loop was inlined.
func calls(l Loop) []Position {
	return lists.Distinct(lists.Map(l.MainCopies(), func(c Copy) Position { return c.Call }))
}

// A copyPair is the main copies that one function holds of a loop, before and after.
type copyPair struct{ before, after copySet }

type copySet struct {
	of     InUnit
	copies []Copy // Never empty.
}

// pairCopies sets the copies in each function beside their earlier selves. A caller that was
// only added or only removed has no pair; if both happened, the code has moved between them.
func pairCopies(before, after InUnit) []copyPair {
	type home struct{ function, variant string }
	homeOf := func(c Copy) home { return home{c.Function, c.Variant} }
	var pairs []copyPair
	var moved []Copy
	unpaired := before.MainCopies()
	for _, group := range lists.GroupBy(after.MainCopies(), homeOf) {
		here := func(c Copy) bool { return homeOf(c) == homeOf(group[0]) }
		if earlier := lists.Filter(unpaired, here); len(earlier) > 0 {
			pairs = append(pairs, copyPair{copySet{before, earlier}, copySet{after, group}})
			unpaired = slices.DeleteFunc(unpaired, here)
		} else {
			moved = append(moved, group...)
		}
	}
	if len(unpaired) > 0 && len(moved) > 0 {
		pairs = append(pairs, copyPair{copySet{before, unpaired}, copySet{after, moved}})
	}
	return pairs
}

// callsChanged reports an unedited loop that its caller inlines more or less often than before.
func (p copyPair) callsChanged() bool {
	unedited := p.before.of.Sketch.Body == p.after.of.Sketch.Body
	inlined := p.after.copies[0].Function != p.after.of.Function
	// Unswitching changes the number of copies too.
	unswitched := slices.ContainsFunc(slices.Concat(p.before.copies, p.after.copies), func(c Copy) bool { return c.Has(PassUnswitch) })
	return len(p.before.copies) != len(p.after.copies) && unedited && inlined && !unswitched
}

// changedHints compares the hints that both loops have.
func changedHints(before, after Loop) []Difference {
	if !before.IsCompiled() || !after.IsCompiled() {
		return nil
	}
	worstFirst := []HintStatus{Ignored, Partly, Honored}
	var list []Difference
	for _, h := range after.Hints {
		old, had := before.hint(h.Option)
		if !had || old.Status == h.Status {
			continue
		}
		d := Difference{Aspect: AspectHint, Direction: Gained, Hint: h}
		if slices.Index(worstFirst, h.Status) < slices.Index(worstFirst, old.Status) {
			d.Direction = Lost
		}
		list = append(list, d)
	}
	return list
}

// droppedHints lists the honored hints that are gone. Taking one out is a choice, but misspelling it is a loss.
func droppedHints(before, after Loop) []Difference {
	unknown := slices.IndexFunc(after.Warnings, func(w Warning) bool { return w.Code == UnknownHint })
	var list []Difference
	for _, h := range before.Hints {
		if _, kept := after.hint(h.Option); kept || h.Status != Honored {
			continue
		}
		d := Difference{Aspect: AspectHint, Direction: Changed, Hint: h, Gone: true}
		if unknown >= 0 && !before.Warns(UnknownHint) {
			d.Direction, d.Typo = Lost, &after.Warnings[unknown]
		}
		list = append(list, d)
	}
	return list
}

func (l Loop) hint(option string) (Hint, bool) {
	if i := slices.IndexFunc(l.Hints, func(h Hint) bool { return h.Option == option }); i >= 0 {
		return l.Hints[i], true
	}
	return Hint{}, false
}
