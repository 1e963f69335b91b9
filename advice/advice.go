// Package advice proposes edits and flags for a loop, and keeps those that it
// has compiled and seen to work. It writes to no file.
package advice

import (
	"context"
	"errors"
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
		return v.OverlapChecks || v.Guard != "" || c.Machine != nil && len(c.Machine.Unaligned) > 0 || c.Block != "" && len(l.Hints) > 0
	})
}

// Fix returns one loop of a result with its Fixes, or else its NoFix. So that the
// answer is quick, an edit may be verified on a slice; flags are verified on the whole file.
func Fix(ctx context.Context, in analysis.Input, result *analysis.Result, l loop.Loop) (loop.Loop, error) {
	loops := []loop.Loop{l}
	err := newUnit(ctx, in, result).advise(ctx, loops, func(f *finding) bool { return len(f.patch.flags) > 0 })
	return loops[0], err
}

// FixAll returns the loops of a result, each chosen one with its Fixes or its NoFix. All are verified on the whole file.
func FixAll(ctx context.Context, in analysis.Input, result *analysis.Result, chosen func(loop.Loop) bool) ([]loop.Loop, error) {
	loops := slices.Clone(result.Unit.Loops)
	advised := slices.DeleteFunc(slices.Clone(loops), func(l loop.Loop) bool { return !chosen(l) })
	err := newUnit(ctx, in, result).advise(ctx, advised, func(*finding) bool { return true })
	for i, l := range loops {
		if chosen(l) {
			loops[i], advised = advised[0], advised[1:]
		}
	}
	return loops, err
}

// An inquiry is all that was found out about one loop.
type inquiry struct {
	claims   []*claim
	setbacks []string
}

// advise fills in the loops. The error is only ever the context's: any other is one loop's NoFix.
func (u *unit) advise(ctx context.Context, loops []loop.Loop, needsWhole func(*finding) bool) error {
	inquiries := make([]inquiry, len(loops))
	var group errgroup.Group
	group.SetLimit(cores)
	for i, l := range loops {
		if Wanted(l) {
			s, err := u.site(l)
			group.Go(func() error { inquiries[i] = u.inquire(ctx, s, err); return nil })
		}
	}
	err := group.Wait()
	var open []*claim
	for _, q := range inquiries {
		open = append(open, slices.DeleteFunc(slices.Clone(q.claims), func(c *claim) bool { return !c.bench.sliced || !needsWhole(c.finding) })...)
	}
	for _, batch := range batches(open) {
		group.Go(guarded(func() error { return u.confirm(ctx, batch) }))
	}
	if err := errors.Join(err, group.Wait()); err != nil || ctx.Err() != nil {
		return errors.Join(ctx.Err(), err)
	}
	for i, q := range inquiries {
		loops[i].Fixes, loops[i].NoFix = q.answer(loops[i])
	}
	return nil
}

func (u *unit) inquire(ctx context.Context, s *site, err error) (q inquiry) {
	if err == nil && s.mayHaveCure() {
		err = guarded(func() error {
			b, err := u.newBench(ctx, s)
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

func (q inquiry) answer(l loop.Loop) (fixes []loop.Fix, noFix string) {
	setbacks := q.setbacks
	for _, c := range q.claims {
		if c.objection == "" {
			fixes = append(fixes, c.fix())
		} else {
			setbacks = append(setbacks, "if you "+c.plan.title()+", "+c.objection)
		}
	}
	why := obstacle(l)
	switch {
	case fixes != nil || why == "":
		return fixes, ""
	case len(setbacks) > 0 && hasProvenDependence(l):
		return nil, why + "; " + strings.Join(setbacks, "; ")
	case len(setbacks) > 0:
		return nil, strings.Join(setbacks, "; ")
	}
	return nil, why
}
