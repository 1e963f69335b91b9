package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// objection returns what speaks against a plan that reached its goal, or "".
func (f *finding) objection(ctx context.Context, r *result) (string, error) {
	t := f.tester
	if harm := t.harm(f.plan, r); harm != "" {
		return harm, nil
	}
	if harm, err := t.workspace.miscallElsewhere(ctx, f.patch.Flags); harm != "" || err != nil {
		return harm, err
	}
	if lost := loss(t.unchanged.trial.Unit, r.trial.Unit, r.scope); lost != "" {
		return lost, nil
	}
	if goals[f.goal].slowest == 0 {
		return "", nil
	}
	var group errgroup.Group
	group.Go(guarded(func() (err error) { f.before, err = t.unchanged.inspectAll(t.unchangedParts(r)); return err }))
	group.Go(guarded(func() error { _, err := r.inspectAll(r.parts); return err }))
	if err := group.Wait(); err != nil {
		return "", err
	}
	return f.slowdown(r)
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

// slowdown says how a result misses the speed that the goal asks for, or returns "".
func (f *finding) slowdown(r *result) (string, error) {
	want, written := goals[f.goal], f.tester.Loop
	if want.slowest == 0 {
		return "", nil
	}
	if f.goal == rewrite.VectorCode && refusedFor(written, loop.NotProfitable) {
		want.slowest = faster
	}
	inspected, err := r.inspectAll(r.parts)
	if err != nil {
		return "", err
	}
	was, is := nestCosts(f.before, inspected, want.ranScalar)
	before, after := f.before[0].Inspection, inspected[0].Inspection
	slower := is > was*want.slowest
	if was == 0 { // No loop was left to estimate.
		slower = spills(after) > spills(before)
	}
	switch {
	case f.goal == rewrite.FewerSpills && spills(after) >= spills(before):
		return "it spills no less", err
	case slower:
		return fmt.Sprintf("it is %s, but takes an estimated %.2g cycles per element against %.2g now", report.Headline(f.after), is, was), err
	}
	return "", err
}

// refusedFor reports whether the vectorizer refused a loop with a code.
func refusedFor(l loop.Loop, code loop.Code) bool {
	return slices.ContainsFunc(l.Refusals(loop.PassVectorize), func(r loop.Reason) bool { return r.Code == code })
}

// An inspected is one loop of a nest with its code.
type inspected struct {
	loop.Inspection
	share float64
}

func (r *result) inspectAll(parts []part) ([]inspected, error) {
	var all []inspected
	for _, p := range parts {
		inspection, err := r.inspect(p.Loop)
		if err != nil {
			return nil, err
		}
		all = append(all, inspected{inspection, p.share})
	}
	return all, nil
}

// unchangedParts returns the loops that a result replaces, as the unchanged excerpt has them.
func (t *tester) unchangedParts(r *result) []part {
	if !r.scope.restructures() {
		return t.unchanged.parts
	}
	return around(t.Loop.Position, partsIn(t.unchanged.trial.Unit, r.scope.old, nil))
}

// nestCosts returns the cycles of two nests, for one iteration of the loop that is to be fixed.
func nestCosts(before, after []inspected, ranScalar bool) (was, is float64) {
	before, after = slices.Clone(before), slices.Clone(after)
	var timed []*loop.Inspection
	for _, nest := range [][]inspected{before, after} {
		for i := range nest {
			if nest[i].share >= bulkShare {
				timed = append(timed, &nest[i].Inspection)
			}
		}
	}
	onOneScale(timed...)
	total := func(nest []inspected, scalar bool) (cycles float64) {
		for _, p := range nest {
			cycles += p.share * estimate(p.Inspection, cmp.Or(constantTrip(p.Loop), endless), scalar)
		}
		return cycles
	}
	return total(before, ranScalar), total(after, false)
}
