package text

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// hot is the share of a run from which even a success is shown.
const hot = 0.01

// A spot is one source loop, with an entry for each compiler and target.
type spot []report.Entry

func spotsOf(v *report.View) []spot {
	return lists.Map(v.SourceLoops(), func(entries []report.Entry) spot { return entries })
}

// A need says how much there is to do about a loop. The greatest comes first.
type need int

const (
	hasAlarm need = iota
	hasFix
	hasCure // A change to the source or the flags can lift its refusal.
	fallsShort
	nothing
)

func needOf(e report.Entry) need {
	switch grade := e.Grade(); {
	case len(e.Alarms()) > 0:
		return hasAlarm
	case len(e.Fixes) > 0:
		return hasFix
	case slices.ContainsFunc(e.Causes(), func(c loop.Cause) bool { return c.Code.Actionable() }):
		return hasCure
	case grade == loop.GradeRefused || grade == loop.GradePartly:
		return fallsShort
	}
	return nothing
}

func (s spot) need() need { return slices.Min(lists.Map(s, needOf)) }

// lacksFix reports a loop that needed a fix, and got none from the search.
func lacksFix(e report.Entry) bool { return e.NoFix != "" && needOf(e) != nothing }

// fold keeps the loops that are hot or can be acted on, those that matter most first.
func (o Options) fold(spots []spot) (shown, folded []spot) {
	for _, s := range spots {
		if s.need() != nothing || s[0].OwnTime() >= hot || !o.folds(s[0]) {
			shown = append(shown, s)
		} else {
			folded = append(folded, s)
		}
	}
	slices.SortStableFunc(shown, func(a, b spot) int {
		return cmp.Or(report.Hotter(*a[0].Loop, *b[0].Loop), cmp.Compare(a.need(), b.need()))
	})
	return shown, folded
}

// foldedKinds say why a loop needs nothing. The first that is true on some target counts.
var foldedKinds = []struct {
	words string
	holds func(report.Entry) bool
}{
	{"done", func(e report.Entry) bool { return e.Grade() == loop.GradeDone }},
	{"outer", func(e report.Entry) bool { return refusedAs(e, loop.OuterLoop) }},
	{"unused", func(e report.Entry) bool { return !e.IsCompiled() }},
	{"not traced", func(e report.Entry) bool { return refusedAs(e, loop.Untraced) }},
	{"switched off", func(e report.Entry) bool { return refusedAs(e, loop.Disabled) }},
	{"deleted or left as they are", func(report.Entry) bool { return true }},
}

func refusedAs(e report.Entry, code loop.Code) bool {
	return slices.ContainsFunc(e.MainCopies(), func(c loop.Copy) bool {
		return slices.ContainsFunc(c.Results, func(r loop.Result) bool { return r.Reason != nil && r.Reason.Code == code })
	})
}

// foldedCounts says what a folded report leaves out, or returns "".
func (o Options) foldedCounts(shown, folded []spot) string {
	var kinds, parts []string
	rest := slices.Clone(folded)
	for _, kind := range foldedKinds {
		before := len(rest)
		if rest = slices.DeleteFunc(rest, func(s spot) bool { return slices.ContainsFunc(s, kind.holds) }); len(rest) < before {
			kinds = append(kinds, strconv.Itoa(before-len(rest))+" "+kind.words)
		}
	}
	if len(folded) > 0 {
		parts = append(parts, report.Count(len(folded), "loop")+" ("+strings.Join(kinds, ", ")+")")
	}
	if unfixed := lists.Filter(shown, func(s spot) bool { return o.folds(s[0]) && slices.ContainsFunc(s, lacksFix) }); len(unfixed) > 0 {
		parts = append(parts, "why no fix was found for "+report.Count(len(unfixed), "loop"))
	}
	return strings.Join(parts, ", and ")
}
