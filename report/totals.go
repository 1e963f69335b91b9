package report

import (
	"cmp"
	"slices"

	"loopls/loop"
)

// Totals are the counts with which a report ends.
type Totals struct {
	Files        int           `json:"files"`
	Failed       int           `json:"failed"` // Files with errors.
	Loops        int           `json:"loops"`
	Outcomes     map[Grade]int `json:"outcomes"`
	Causes       []Cause       `json:"causes"` // The commonest first.
	IgnoredHints int           `json:"ignoredHints"`
	Warnings     int           `json:"warnings"`
}

// A Cause counts the loops that were refused for one reason.
type Cause struct {
	Name  string `json:"name"`
	Loops int    `json:"loops"`
}

// Totals counts the view's entries.
func (v *View) Totals() Totals {
	t := Totals{Loops: len(v.Entries), Outcomes: map[Grade]int{}}
	for _, units := range groupBy(v.Units, func(u loop.Unit) [2]string { return [2]string{u.Root, u.File} }) {
		t.Files++
		if slices.ContainsFunc(units, func(u loop.Unit) bool { return len(u.Errors) > 0 }) {
			t.Failed++
		}
	}
	var causes []string
	for _, e := range v.Entries {
		t.Outcomes[Outcome(*e.Loop)]++
		t.Warnings += len(e.Warnings)
		causes = append(causes, Causes(*e.Loop)...)
		for _, h := range e.Hints {
			if h.Status != loop.Honored {
				t.IgnoredHints++
			}
		}
	}
	t.Causes = mapped(groupBy(causes, func(name string) string { return name }), func(same []string) Cause { return Cause{same[0], len(same)} })
	slices.SortFunc(t.Causes, func(a, b Cause) int { return cmp.Or(b.Loops-a.Loops, cmp.Compare(a.Name, b.Name)) })
	return t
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

// Causes names the refusals that count against a loop: "may-alias", or "hardware-loop/call".
func Causes(l loop.Loop) []string {
	var names []string
	for _, c := range l.MainCopies() {
		for _, p := range phrases(c) {
			if p.refusal != nil && !expected(p.refusal.Code) {
				names = append(names, qualified(p.pass, string(p.refusal.Code)))
			}
		}
	}
	return distinct(names)
}

// Rule is the finding's code, told apart from the vectorizer's code of the same name.
func (f Finding) Rule() string { return qualified(f.Pass, f.Code) }

func qualified(pass loop.Pass, code string) string {
	return join("/", when(pass != loop.PassVectorize, string(pass)), code)
}
