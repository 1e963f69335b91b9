package advice

import (
	"cmp"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// answer returns the loop with its Fixes or its NoFix.
func (all findings) answer(l loop.Loop) loop.Loop {
	failures := all.failures
	for _, f := range all.worked {
		switch {
		case f.refuted != "":
			failures = append(failures, ifYou(f.plan, f.refuted))
		case !slices.ContainsFunc(all.worked, f.isOutdoneBy):
			l.Fixes = append(l.Fixes, f.fix())
		}
	}
	slices.SortStableFunc(l.Fixes, func(a, b loop.Fix) int { return cmp.Or(risk(a)-risk(b), cmp.Compare(b.Gain, a.Gain)) })
	if why := obstacle(l); len(l.Fixes) == 0 && why != "" {
		if len(failures) == 0 || all.onlyLastResorts || l.HasProvenDependence() {
			failures = append([]string{why}, failures...)
		}
		l.NoFix = strings.Join(failures, "; ")
	}
	return l
}

// isOutdoneBy reports whether nobody would take a fix, given another that rewrites the loop for all strides and keeps the bits.
func (f *finding) isOutdoneBy(other *finding) bool {
	if other.refuted != "" || !other.patch.Restructures() || other.guessesStride() {
		return false
	}
	switch own, rival := f.fix(), other.fix(); {
	case rival.Rounds:
		return false
	case f.guessesStride():
		// The copy has no promise, so it would come first, though its stride is a guess and the others pay for its test.
		return other.gain > f.gain
	case own.Rounds:
		// It gains only where a stride is 1, as in a matrix of one column.
		return own.Guarded && f.after.Guard().Op == loop.OpEqual && !rival.Guarded
	default:
		isLonger := f.goal == other.goal && f.patch.Restructures() && len(f.plan) > len(other.plan)
		asksNoMore := (rival.Promise == "" || rival.Promise == own.Promise) && len(rival.Flags) == 0 && !rival.Guarded
		return isLonger && asksNoMore && f.gain <= other.gain*noSlower
	}
}

func (f *finding) guessesStride() bool {
	return slices.ContainsFunc(f.plan, func(s edit.Step) bool { return s.CopyIf != "" })
}

// risk orders fixes by what they ask of the user: nothing, a promise, or other results.
func risk(f loop.Fix) int {
	switch {
	case f.Rounds:
		return 2
	case f.Promise != "":
		return 1
	}
	return 0
}

// fix puts a finding into words.
func (f *finding) fix() loop.Fix {
	gain := report.Headline(f.after)
	removedAllHints := f.goal == rewrite.HonoredHints && len(f.after.Hints) == 0
	if more := goals[f.goal].gain; more != "" && !removedAllHints {
		gain += ", " + more
	}
	fix := titled(f.plan, gain)
	fix.After, fix.Promise = f.after.Summary, promiseOf(f.plan, f.tester.Loop, f.after)
	fix.Gain, fix.Rounds = f.gain, f.plan.Rounds() || reordersUnasked(f.plan, f.tester.Loop, f.after)
	fix.Guarded = f.gain > 1 && f.after.Guard().Known() && !f.after.Guard().Equal(f.tester.Loop.Guard())
	fix.Flags, fix.Edits = f.patch.Flags, export(f.tester.File.Path, f.patch.Edits)
	return withUnfusing(fix, f.unfused)
}

// titled returns a fix that has only its title.
func titled(plan edit.Plan, gain string) loop.Fix {
	title := plan.Title()
	action := strings.ToUpper(title[:1]) + title[1:]
	return loop.Fix{Action: action, Effect: gain, Title: action + " → " + gain}
}

func ifYou(plan edit.Plan, result string) string { return "if you " + plan.Title() + ", " + result }

// shortfall tells what became of a loop that missed its goal.
func shortfall(l loop.Loop) string {
	if i := slices.IndexFunc(l.Warnings, func(w loop.Warning) bool { return w.Code == loop.WrongCode }); i >= 0 {
		return "wrong code: " + l.Warnings[i].Message
	}
	if l.HasBadVectorCode() {
		return l.Summary
	}
	return report.Verdict(l)
}

// reordersUnasked reports that a floating-point sum was reordered, as any hint for the vectorizer can bring about.
func reordersUnasked(plan edit.Plan, before, after loop.Loop) bool {
	reorders := func(c loop.Copy) bool {
		v, _ := loop.Find[loop.Vectorized](c)
		onlyExtremes := len(v.Carried) > 0 && lists.All(v.Carried, func(c loop.Carried) bool { return c.Operation == "min" || c.Operation == "max" })
		return (c.Has(loop.PassVectorize) || c.Has(loop.PassInterleave)) && !onlyExtremes
	}
	unannounced := plan.ChangesHints() && !plan.Rounds() && refusedFor(before, loop.FPReorder) && slices.ContainsFunc(after.MainCopies(), reorders)
	return unannounced || after.Warns(loop.ReordersFloats) && !before.Warns(loop.ReordersFloats)
}

func promiseOf(plan edit.Plan, before, after loop.Loop) string {
	promises := plan.Promises()
	if reordersUnasked(plan, before, after) {
		promises = lists.Distinct(append(promises, rewrite.ReorderPromise))
	}
	return strings.Join(promises, "; ")
}

func export(file string, edits []edit.Edit) []loop.Edit {
	return lists.Map(edits, func(e edit.Edit) loop.Edit { return loop.Edit{File: file, Start: e.Start, End: e.End, Text: e.Text} })
}
