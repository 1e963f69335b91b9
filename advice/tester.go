package advice

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"loopls/advice/edit"
	"loopls/advice/rewrite"
	"loopls/analysis"
	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// An excerpt is the text of a loop's file that plans are tried in: a slice, or all of it.
type excerpt struct {
	text   []byte
	sliced bool
	shift  int // From offsets in the loop's function to those in text.
}

// A slicer is analysis.Slice or analysis.Isolate.
type slicer func(*frontend.File, bool, *analysis.Result, frontend.Span) []byte

// slice reports false if the slicer gives no slice.
func (w *workspace) slice(s *rewrite.Site, cut slicer) (excerpt, bool) {
	at := frontend.Span{Start: s.Start, End: max(s.File.Offset(s.Loop.End), s.Start)}
	text := cut(s.File.File, s.Command.CXX, w.Result, at)
	return excerpt{text, true, frontend.NewLines(s.File.Path, text).Offset(s.Loop.Position) - s.Start}, text != nil
}

// A tester compiles plans for one loop.
type tester struct {
	*rewrite.Site
	workspace *workspace
	excerpt   excerpt
	nth       int     // The loop's index among those that a macro makes at one place.
	unchanged *result // Of the excerpt without any plan.
}

// A result is what became of the loop in one trial.
type result struct {
	loop  loop.Loop // Of a new nest, the one that runs most.
	trial *analysis.Trial
	scope scope
	// parts are the loops of a new nest, and oldParts those that it replaces. Without a new nest, each has the loop alone.
	parts, oldParts []part
	inspect         func(loop.Loop) (loop.Inspection, error)
}

// newTester takes the first slice that gives the loop the outcome which the whole file gave, or else the whole file.
func (w *workspace) newTester(ctx context.Context, s *rewrite.Site, slicers ...slicer) (*tester, error) {
	same := func(l loop.Loop) bool { return l.Fingerprint == s.Loop.Fingerprint }
	t := &tester{Site: s, workspace: w, nth: slices.IndexFunc(loopsAt(w.Result.Unit, s.Loop.Position), same)}
	itself := scope{places: []loop.Position{s.Loop.Position}}
	for _, cut := range slicers {
		slice, ok := w.slice(s, cut)
		if !ok || bytes.Equal(slice.text, t.excerpt.text) {
			continue
		}
		trial, err := w.try(edited(w.Input, s.File.Path, slice.text))
		if err != nil {
			return nil, err
		}
		t.excerpt, t.unchanged = slice, t.resultIn(ctx, trial, itself)
		if t.unchanged != nil && t.unchanged.loop.Outcome().Equal(s.Loop.Outcome()) {
			s.Read(trial.Lowered)
			return t, nil
		}
	}
	trial, err := w.unedited()
	if err != nil {
		return nil, err
	}
	if len(trial.Unit.Errors) > 0 {
		return nil, errors.New("the file no longer compiles: " + trial.Unit.Errors[0].Message)
	}
	t.excerpt, t.unchanged = excerpt{text: s.File.Text}, t.resultIn(ctx, trial, itself)
	if t.unchanged == nil {
		return nil, errors.New("the loop is not compiled, or a header has changed since it was")
	}
	s.Read(trial.Lowered)
	return t, nil
}

// release lets go of the unchanged trial. Trials are large, and a file has many loops.
func (t *tester) release() {
	t.unchanged = nil
	t.Release()
}

func loopsAt(u loop.Unit, at loop.Position) []loop.Loop {
	return lists.Filter(u.Loops, func(l loop.Loop) bool { return l.Position == at })
}

// resultIn returns nil if the trial has no loop in the scope, as when it did not compile.
func (t *tester) resultIn(ctx context.Context, trial *analysis.Trial, in scope) *result {
	r := &result{trial: trial, scope: in, inspect: inspector(ctx, trial)}
	if in.restructures() {
		r.parts = partsIn(trial.Unit, in.new, in.shares)
		r.oldParts = around(t.Loop.Position, partsIn(t.workspace.Result.Unit, in.old, nil))
	} else if here := loopsAt(trial.Unit, in.places[0]); 0 <= t.nth && t.nth < len(here) {
		r.parts, r.oldParts = []part{{here[t.nth], 1, true}}, []part{{t.Loop, 1, true}}
	}
	if len(r.parts) == 0 {
		return nil
	}
	r.loop = busiest(r.parts).Loop
	return r
}

// inspector returns a function that inspects each loop of a trial once.
func inspector(ctx context.Context, trial *analysis.Trial) func(loop.Loop) (loop.Inspection, error) {
	var inspections sync.Map
	return func(l loop.Loop) (loop.Inspection, error) {
		inspect, _ := inspections.LoadOrStore(l.Position, sync.OnceValues(func() (loop.Inspection, error) {
			return limited(ctx, func() (loop.Inspection, error) { return trial.Inspect(ctx, l) })
		}))
		return inspect.(func() (loop.Inspection, error))()
	}
}

// scopeOf places a patch's loops in edited text. That has all the edits, and its offsets lie further on by shift.
func (t *tester) scopeOf(patch edit.Patch, all []edit.Edit, edited frontend.Lines, shift int) scope {
	if !patch.Restructures() {
		return scope{places: lists.Map(patch.Loops(all), func(offset int) loop.Position { return edited.Position(offset + shift) })}
	}
	nest := patch.NewNest(all)
	nest = frontend.Span{Start: nest.Start + shift, End: nest.End + shift}
	return scope{old: extentOf(t.File.Lines, patch.Nest), new: extentOf(edited, nest), shares: patch.Shares}
}

// try compiles an excerpt with a patch. The result is nil if the compiler rejects that.
func (t *tester) try(ctx context.Context, on excerpt, patch edit.Patch) (*result, error) {
	in, ok := withFlags(t.workspace.Input, patch.Flags)
	if !ok {
		return nil, nil
	}
	lines := frontend.NewLines(t.File.Path, edit.Apply(on.text, patch.Edits, on.shift))
	trial, err := t.workspace.try(edited(in, lines.Path, lines.Text))
	if err != nil {
		return nil, err
	}
	return t.resultIn(ctx, trial, t.scopeOf(patch, patch.Edits, lines, on.shift)), nil
}
