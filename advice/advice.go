// Package advice finds fixes for a loop, and ranks hints for it. It offers only what it has compiled and seen to work,
// and it writes to no file.
//
// Package rewrite proposes plans for each problem of a loop, and package edit turns a plan into text. A search
// (search.go) compiles the plans in turn, on a slice of the file where that gives the same results (tester.go).
// If a plan only uncovers the next problem, the search adds that one's cures. A plan that reaches its goal
// (goal.go) must also do no harm (checks.go) and pay (gain.go). One that restructures leaves new loops (nest.go),
// whose cures are made for the edited text (stage.go). Then the whole file confirms it (confirm.go).
package advice

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"

	"golang.org/x/sync/errgroup"

	"loopls/advice/edit"
	"loopls/analysis"
	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// isCollapsed reports a loop that OpenMP joined with the one around it, which has the fixes of the whole nest.
func isCollapsed(l loop.Loop) bool {
	return slices.ContainsFunc(l.Copies, func(c loop.Copy) bool { return c.Has(loop.PassCollapse) })
}

// Wanted reports whether a loop's results show that it lacks something which a fix might bring. It runs no compiler.
// Another loop may still get a fix that its text suggests.
func Wanted(l loop.Loop) bool {
	if isCollapsed(l) {
		return false
	}
	if flaws(l) > 0 || len(l.Refusals(loop.PassVectorize)) > 0 || len(l.Refusals(loop.PassHardwareLoop)) > 0 {
		return true
	}
	if len(l.ScatteredAccesses()) > 0 || l.SumsInOrder() || len(l.Refusals(loop.PassTailPredication)) > 0 {
		return true
	}
	return slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool {
		v, _ := loop.Find[loop.Vectorized](c)
		unaligned := c.Machine != nil && len(c.Machine.Unaligned) > 0
		hinted := c.Block != "" && len(l.Hints) > 0 // A hint may cause spills, which only a trial shows.
		return v.OverlapChecks || v.Guard.Known() || unaligned || hinted || c.IsUnrolledToScalars() || c.HasPacketsToSpare()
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
	w := a.newWorkspace(ctx)
	found := w.search(ctx, l)
	var group errgroup.Group
	for _, f := range found.unconfirmed() {
		group.Go(guarded(func() error {
			if holds, err := w.holdsOnSlice(ctx, f); holds || err != nil {
				return err
			}
			return w.confirm(ctx, []*finding{f})
		}))
	}
	err := group.Wait()
	return found.answer(l), cmp.Or(ctx.Err(), err)
}

// manyLoops is how many searches together cost more than a compile of a typical file, or of its headers.
const manyLoops = 6

// precompileHeaders spares each trial the file's headers, where they are large and there is a cache.
func (w *workspace) precompileHeaders(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop() // It would keep compilers waiting for a preview.
	if err := w.Analyzer.Prepare(ctx, w.Input, w.Result); err != nil {
		slog.Debug("the trials will read the headers", "error", err)
	}
}

// FixAll returns all loops, each chosen one with its Fixes or its NoFix. All are verified on the whole file.
func (a Advisor) FixAll(ctx context.Context, chosen func(loop.Loop) bool) ([]loop.Loop, error) {
	w, loops := a.newWorkspace(ctx), slices.Clone(a.Result.Unit.Loops)
	if w.screens = len(lists.Filter(loops, func(l loop.Loop) bool { return chosen(l) && Wanted(l) })) >= manyLoops; w.screens {
		w.precompileHeaders(ctx)
	}
	found := make([]findings, len(loops))
	var group errgroup.Group
	group.SetLimit(searchesAtOnce)
	for i, l := range loops {
		if chosen(l) {
			group.Go(func() error { found[i] = w.search(ctx, l); return ctx.Err() })
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, batch := range batches(slices.Concat(lists.Map(found, findings.unconfirmed)...)) {
		group.Go(guarded(func() error { return w.confirm(ctx, batch) }))
	}
	err := group.Wait()
	for i, l := range loops {
		if chosen(l) {
			loops[i] = found[i].answer(l)
		}
	}
	return loops, err
}

// Apply returns the text of a file with the edits of one fix or candidate.
func Apply(text []byte, edits []loop.Edit) []byte {
	return edit.Apply(text, lists.Map(edits, func(e loop.Edit) edit.Edit {
		return edit.Replace(frontend.Span{Start: e.Start, End: e.End}, e.Text)
	}), 0)
}

// guarded turns a panic into an error: no handler of the server can catch one on another goroutine.
func guarded(work func() error) func() error {
	return func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("a bug in loopls: %v", cause)
			}
		}()
		return work()
	}
}
