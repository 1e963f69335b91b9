package loop

import (
	"cmp"
	"slices"

	"loopls/internal/lists"
)

// A Statement joins the verdicts of one kind that a loop's copies have, as in "vectorized in 2 of 3 callers".
type Statement struct {
	Verdicts []Verdict // Never empty.
	Copies   []Copy    // Whose verdict each is.
	Scope    Scope
}

// A Scope says of which copies a statement is true. The zero value is all of them.
type Scope struct {
	Count, Of int
	Callers   bool   // Count and Of are the functions that the loop was inlined into, and not copies.
	Caller    string // Set in place of the counts where one caller is the exception.
}

// Kind returns the kind of the statement's verdicts.
func (s Statement) Kind() VerdictKind { return s.Verdicts[0].Kind }

// Reason returns the reason that speaks for a refusal, or nil. It prefers one that the user can act on.
func (s Statement) Reason() *Reason {
	i := slices.IndexFunc(s.Verdicts, func(v Verdict) bool { return v.Reason != nil && v.Reason.Code.Actionable() })
	return s.Verdicts[max(i, 0)].Reason
}

// mostForms is how many forms a reader takes in at a glance, as in "8×4 or 4×2".
const mostForms = 2

// Forms returns one verdict for each form that the copies took. If they took
// too many it returns none, unless that would hide a guard.
func (s Statement) Forms() []Verdict {
	var forms []Verdict
	for _, v := range s.Verdicts {
		if !slices.ContainsFunc(forms, v.sameForm) {
			forms = append(forms, v)
		}
	}
	if len(forms) > mostForms && !slices.ContainsFunc(forms, func(v Verdict) bool { return v.Guard.Known() }) {
		return nil
	}
	return forms
}

func (s Statement) sameResult(other Statement) bool {
	return s.Verdicts[0].sameKind(other.Verdicts[0]) && s.Scope == other.Scope &&
		slices.EqualFunc(s.Forms(), other.Forms(), Verdict.sameForm)
}

func (s Statement) isMinor() bool {
	return lists.All(s.Verdicts, func(v Verdict) bool { return v.Minor })
}

// rank orders the statements of copies that disagree: successes come first.
func (s Statement) rank() int {
	switch {
	case s.Kind() == Vectorize:
		return 0
	case s.isMinor():
		return 3
	case s.Reason() != nil:
		return 2
	}
	return 1
}

// statements merges the verdicts of copies of a loop that is written in the function home.
func statements(home string, copies []Copy) []Statement {
	var list []Statement
	for _, c := range copies {
		for _, v := range c.Verdicts() {
			i := slices.IndexFunc(list, func(s Statement) bool { return v.sameKind(s.Verdicts[0]) })
			if i < 0 {
				i, list = len(list), append(list, Statement{})
			}
			list[i].Verdicts = append(list[i].Verdicts, v)
			list[i].Copies = append(list[i].Copies, c)
		}
	}
	everywhere := func(s Statement) bool { return len(s.Copies) >= len(copies) }
	list = slices.DeleteFunc(list, func(s Statement) bool { return s.isMinor() && !everywhere(s) })
	if lists.All(list, everywhere) {
		return list
	}
	slices.SortStableFunc(list, func(a, b Statement) int { return cmp.Compare(a.rank(), b.rank()) })
	byCaller := eachCallerAgrees(home, copies, list)
	for i, s := range list {
		switch callers := Functions(s.Copies); {
		case everywhere(s):
		case !byCaller:
			list[i].Scope = Scope{Count: len(s.Copies), Of: len(copies)}
		case len(callers) == 1 && i > 0:
			list[i].Scope = Scope{Callers: true, Caller: callers[0]}
		default:
			list[i].Scope = Scope{Callers: true, Count: len(callers), Of: len(Functions(copies))}
		}
	}
	return list
}

// eachCallerAgrees reports whether counting callers tells the truth: every copy
// was inlined, and no caller holds copies that disagree.
func eachCallerAgrees(home string, copies []Copy, list []Statement) bool {
	total := map[string]int{}
	for _, c := range copies {
		total[c.Function]++
	}
	for _, s := range list {
		for _, group := range lists.GroupBy(s.Copies, func(c Copy) string { return c.Function }) {
			if len(group) < total[group[0].Function] {
				return false
			}
		}
	}
	return total[home] == 0
}

// Functions returns the functions that hold the copies, each once.
func Functions(copies []Copy) []string {
	return lists.Distinct(lists.Map(copies, func(c Copy) string { return c.Function }))
}
