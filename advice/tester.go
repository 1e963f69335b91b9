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
	loop    loop.Loop
	trial   *analysis.Trial
	places  []loop.Position // Of the loop, and of any other that the trial's patch made from it.
	inspect func() (loop.Inspection, error)
}

// newTester takes the first slice that gives the loop the outcome which the whole file gave, or else the whole file.
func (w *workspace) newTester(ctx context.Context, s *rewrite.Site, slicers ...slicer) (*tester, error) {
	same := func(l loop.Loop) bool { return l.Fingerprint == s.Loop.Fingerprint }
	t := &tester{Site: s, workspace: w, nth: slices.IndexFunc(loopsAt(w.Result.Unit, s.Loop.Position), same)}
	for _, cut := range slicers {
		slice, ok := w.slice(s, cut)
		if !ok || bytes.Equal(slice.text, t.excerpt.text) {
			continue
		}
		trial, err := w.try(ctx, edited(w.Input, s.File.Path, slice.text))
		if err != nil {
			return nil, err
		}
		t.excerpt, t.unchanged = slice, t.resultAt(ctx, trial, s.Loop.Position)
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
	t.excerpt, t.unchanged = excerpt{text: s.File.Text}, t.resultAt(ctx, trial, s.Loop.Position)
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

// resultAt returns nil if the trial has no loop at the first of the places, as when it did not compile.
func (t *tester) resultAt(ctx context.Context, trial *analysis.Trial, places ...loop.Position) *result {
	here := loopsAt(trial.Unit, places[0])
	if t.nth < 0 || t.nth >= len(here) {
		return nil
	}
	r := &result{loop: here[t.nth], trial: trial, places: places}
	r.inspect = sync.OnceValues(func() (loop.Inspection, error) {
		return limited(ctx, func() (loop.Inspection, error) { return trial.Inspect(ctx, r.loop) })
	})
	return r
}

// try compiles an excerpt with a patch. The result is nil if the compiler rejects that.
func (t *tester) try(ctx context.Context, on excerpt, patch edit.Patch) (*result, error) {
	in, ok := withFlags(t.workspace.Input, patch.Flags)
	if !ok {
		return nil, nil
	}
	lines := frontend.NewLines(t.File.Path, edit.Apply(on.text, patch.Edits, on.shift))
	trial, err := t.workspace.try(ctx, edited(in, lines.Path, lines.Text))
	if err != nil {
		return nil, err
	}
	places := lists.Map(patch.Loops(patch.Edits), func(offset int) loop.Position { return lines.Position(offset + on.shift) })
	return t.resultAt(ctx, trial, places...), nil
}
