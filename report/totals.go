package report

import (
	"cmp"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

// Totals are the counts with which a report ends.
type Totals struct {
	Files        int                `json:"files"`
	Failed       int                `json:"failed"` // Files with errors.
	Loops        int                `json:"loops"`
	Verdicts     int                `json:"verdicts"` // A loop has one for each compiler, target and build.
	Outcomes     map[loop.Grade]int `json:"outcomes"` // Of the verdicts.
	Causes       []CauseCount       `json:"causes"`   // The commonest first.
	IgnoredHints int                `json:"ignoredHints"`
	Warnings     int                `json:"warnings"`
}

// A CauseCount counts the verdicts that are refusals for one reason.
type CauseCount struct {
	Name  string `json:"name"`
	Loops int    `json:"loops"`
}

// Totals counts the view's entries.
func (v *View) Totals() Totals {
	t := Totals{Loops: len(v.SourceLoops()), Verdicts: len(v.Entries), Outcomes: map[loop.Grade]int{}}
	for _, units := range lists.GroupBy(v.Units, func(u loop.Unit) [2]string { return [2]string{u.Root, u.File} }) {
		t.Files++
		if slices.ContainsFunc(units, func(u loop.Unit) bool { return len(u.Errors) > 0 }) {
			t.Failed++
		}
	}
	var causes []string
	for _, e := range v.Entries {
		t.Outcomes[e.Grade()]++
		t.Warnings += len(e.Warnings)
		causes = append(causes, Causes(*e.Loop)...)
		for _, h := range e.Hints {
			if h.Status != loop.Honored {
				t.IgnoredHints++
			}
		}
	}
	for _, same := range lists.GroupBy(causes, func(name string) string { return name }) {
		t.Causes = append(t.Causes, CauseCount{same[0], len(same)})
	}
	slices.SortFunc(t.Causes, func(a, b CauseCount) int { return cmp.Or(b.Loops-a.Loops, cmp.Compare(a.Name, b.Name)) })
	return t
}

// SourceLoops returns the entries of each source loop: one for each compiler, target and build.
func (v *View) SourceLoops() (loops [][]Entry) {
	if !v.Labels.Needed() {
		return slices.Collect(slices.Chunk(v.Entries, 1))
	}
	for _, spot := range lists.GroupBy(v.Entries, Entry.Spot) {
		// Only where a macro puts several loops in one spot does the fingerprint decide: an #if can make it differ by target.
		if len(lists.GroupBy(spot, func(e Entry) *loop.Unit { return e.Unit })) == len(spot) {
			loops = append(loops, spot)
		} else {
			loops = append(loops, lists.GroupBy(spot, func(e Entry) string { return e.Fingerprint })...)
		}
	}
	return loops
}

// Headline counts the loops and the files, and the verdicts if there are more of those.
func (t Totals) Headline() string {
	return Count(t.Loops, "loop") + " in " + Count(t.Files, "file") + when(t.Verdicts > t.Loops, ", "+Count(t.Verdicts, "verdict"))
}

// Alarms counts the ignored hints and the warnings in words, or returns "" if there are none.
func (t Totals) Alarms() string {
	return join(", ", when(t.IgnoredHints > 0, Count(t.IgnoredHints, "hint")+" not honored"), when(t.Warnings > 0, Count(t.Warnings, "warning")))
}

// Failure names the first error of a unit that has one, and counts the others.
func Failure(u loop.Unit) string {
	first, place := u.Errors[0], "cannot analyze "+u.File
	if first.Line > 0 {
		place = first.Place()
	}
	return place + ": " + first.Message + when(len(u.Errors) > 1, " (and "+Count(len(u.Errors)-1, "more error")+")")
}

// Causes names why a loop is graded refused: "may-alias", or "hardware-loop/call". Any other loop has none.
func Causes(l loop.Loop) []string {
	switch {
	case l.Grade() != loop.GradeRefused:
		return nil
	case len(l.Causes()) > 0:
		return lists.Map(l.Causes(), func(c loop.Cause) string { return qualified(c.Pass, string(c.Code)) })
	case l.Warns(loop.DeadVectorLoop):
		return []string{string(loop.DeadVectorLoop)}
	}
	return []string{CodeHintIgnored}
}

// Rule is the finding's code, told apart from the vectorizer's code of the same name.
func (f Finding) Rule() string { return qualified(f.Pass, f.Code) }

func qualified(pass loop.Pass, code string) string {
	return join("/", when(pass != loop.PassVectorize, string(pass)), code)
}
