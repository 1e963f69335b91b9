package advice

import (
	"fmt"
	"slices"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// objection returns what speaks against a plan that reached its goal, or "".
func (f *finding) objection(r *result) (string, error) {
	t := f.tester
	if harm := t.harm(f.plan, r); harm != "" {
		return harm, nil
	}
	if callsOwnData(f.plan, t.unchanged.trial.Lowered, r.trial.Lowered) {
		return "it would call the class's own `data()`, which need not point at its first element", nil
	}
	if harm, err := t.workspace.miscallElsewhere(f.patch.Flags); harm != "" || err != nil {
		return harm, err
	}
	if lost := loss(t.unchanged.trial.Unit, r.trial.Unit, r.scope); lost != "" {
		return lost, nil
	}
	f.unfused = f.unfusedIn(t.unchanged.trial.Unit, r.trial.Unit)
	if err := f.priceOriginal(r); err != nil {
		return "", err
	}
	return f.weigh(r)
}

// harm says how a plan would change the program's results, as far as its trial shows. It is "" if it would not.
func (t *tester) harm(plan edit.Plan, r *result) string {
	if tooWide := overreach(t.Loop, r.loop); plan.ChangesHints() && tooWide != "" {
		return tooWide
	}
	return t.workspace.miscallIn(r.trial.Optimized, r.loop, plan.Flags())
}

// loss says what a loop of before has lost in after, other than those that were meant to change. It is "" if none has.
func loss(before, after loop.Unit, scopes ...scope) string {
	meant := slices.Concat(lists.Map(scopes, func(s scope) []loop.Position { return s.places })...)
	nests := lists.Filter(scopes, scope.restructures)
	before = without(before, lists.Map(nests, func(s scope) extent { return s.old }))
	after = without(after, lists.Map(nests, func(s scope) extent { return s.new }))
	comparison, err := report.Compare([]loop.Unit{before}, []loop.Unit{after}, false)
	if err != nil {
		return err.Error()
	}
	for _, change := range comparison.Changes {
		if change.Direction == loop.Lost && !slices.Contains(meant, change.Position) {
			return fmt.Sprintf("a loop of %s loses: %s", edit.Quote(change.Function), change.Message)
		}
	}
	return spoiled(before, after)
}

// spoiled tells of a loop that is wrong or slower, in a function that has more such loops than before. It is "" if there
// is none. Another loop may become vector code in name only: short of being slower, that costs it nothing.
func spoiled(before, after loop.Unit) string {
	type flaw struct {
		function string
		code     loop.WarningCode
	}
	known := map[flaw]int{}
	for _, l := range before.Loops {
		for _, w := range l.Warnings {
			known[flaw{l.Function, w.Code}]++
		}
	}
	for _, l := range after.Loops {
		for _, w := range l.Warnings {
			found := flaw{l.Function, w.Code}
			if known[found]--; known[found] < 0 && (w.Code == loop.WrongCode || w.Code == loop.Slower) {
				return fmt.Sprintf("a loop of %s gets worse: %s", edit.Quote(l.Function), w.Message)
			}
		}
	}
	return ""
}

// refusedFor reports whether the vectorizer refused a loop with a code.
func refusedFor(l loop.Loop, code loop.Code) bool {
	return slices.ContainsFunc(l.Refusals(loop.PassVectorize), func(r loop.Reason) bool { return r.Code == code })
}
