// Package advice proposes edits and flags for a loop, and keeps those that it
// has compiled and seen to work. It writes to no file.
package advice

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"loopls/analysis"
	"loopls/loop"
)

// Wanted reports whether a loop lacks something that a fix might bring. It runs no compiler.
func Wanted(l loop.Loop) bool {
	if flaws(l) > 0 || len(reasons(l, loop.PassVectorize)) > 0 || len(reasons(l, loop.PassHardwareLoop)) > 0 {
		return true
	}
	return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool {
		v, _ := loop.Find[loop.Vectorized](c)
		return v.OverlapChecks || v.Guard.Known() || c.Machine != nil && len(c.Machine.Unaligned) > 0 || c.Block != "" && len(l.Hints) > 0
	})
}

// An Advisor advises on the loops of one result. It is safe for concurrent use.
type Advisor struct {
	Analyzer *analysis.Analyzer
	Input    analysis.Input
	Result   *analysis.Result
}

// Fix returns one loop with its Fixes, or else its NoFix. So that the answer
// is quick, an edit may be verified on a slice; flags are verified on the whole file.
func (a Advisor) Fix(ctx context.Context, l loop.Loop) (loop.Loop, error) {
	u := a.newUnit(ctx)
	s, err := u.site(l)
	q := u.inquire(ctx, s, err)
	var group errgroup.Group
	for _, c := range q.unconfirmed() {
		group.Go(guarded(func() error {
			if holds, err := u.holdsOnSlice(ctx, c); holds || err != nil {
				return err
			}
			return u.confirm(ctx, []*claim{c})
		}))
	}
	err = group.Wait()
	return q.answer(l), cmp.Or(ctx.Err(), err)
}

// FixAll returns all loops, each chosen one with its Fixes or its NoFix. All are verified on the whole file.
func (a Advisor) FixAll(ctx context.Context, chosen func(loop.Loop) bool) ([]loop.Loop, error) {
	u, loops := a.newUnit(ctx), slices.Clone(a.Result.Unit.Loops)
	inquiries := make([]inquiry, len(loops))
	var group errgroup.Group
	group.SetLimit(2 * cores)
	for i, l := range loops {
		if chosen(l) && Wanted(l) {
			s, err := u.site(l)
			group.Go(func() error { inquiries[i] = u.inquire(ctx, s, err); return ctx.Err() })
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var open []*claim
	for _, q := range inquiries {
		open = append(open, q.unconfirmed()...)
	}
	for _, batch := range batches(open) {
		group.Go(guarded(func() error { return u.confirm(ctx, batch) }))
	}
	err := group.Wait()
	for i, l := range loops {
		if chosen(l) {
			loops[i] = inquiries[i].answer(l)
		}
	}
	return loops, err
}

// An inquiry is all that was found out about one loop. An error on the way is a setback.
type inquiry struct {
	claims   []*claim
	setbacks []string
}

func (q inquiry) unconfirmed() []*claim {
	return slices.DeleteFunc(slices.Clone(q.claims), func(c *claim) bool { return !c.bench.sliced })
}

func (u *unit) inquire(ctx context.Context, s *site, err error) (q inquiry) {
	if err == nil && Wanted(s.loop) && s.mayHaveCure() {
		err = guarded(func() error {
			b, err := u.newBench(ctx, s, analysis.Isolate, analysis.Slice)
			if err != nil {
				return err
			}
			found, setbacks, err := b.find(ctx)
			for i := range found {
				q.claims = append(q.claims, &claim{finding: &found[i]})
			}
			// Trials are large, and a file has many loops.
			q.setbacks, b.base, s.facts = setbacks, nil, facts{}
			return err
		})()
	}
	if err != nil {
		return inquiry{setbacks: []string{err.Error()}}
	}
	return q
}

// answer returns the loop with its Fixes or its NoFix.
func (q inquiry) answer(l loop.Loop) loop.Loop {
	setbacks := q.setbacks
	for _, c := range q.claims {
		if c.objection == "" {
			l.Fixes = append(l.Fixes, c.fix())
		} else {
			setbacks = append(setbacks, "if you "+c.plan.title()+", "+c.objection)
		}
	}
	if why := obstacle(l); len(l.Fixes) == 0 && why != "" {
		if len(setbacks) == 0 || hasProvenDependence(l) {
			setbacks = append([]string{why}, setbacks...)
		}
		l.NoFix = strings.Join(setbacks, "; ")
	}
	return l
}
