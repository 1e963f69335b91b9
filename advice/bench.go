package advice

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"loopls/analysis"
	"loopls/frontend"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/report"
)

// compilers bounds the trials that run at once, over all searches.
var compilers = semaphore.NewWeighted(int64(cores))

var cores = runtime.NumCPU()

// limited runs work once a core is free.
func limited[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	if err := compilers.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer compilers.Release(1)
	return work()
}

// A unit is the file that was analyzed, and the headers that its loops are written in, during one call of an Advisor.
type unit struct {
	Advisor
	files map[string]*frontend.File
	// unedited compiles the whole file once more, for the loops that no slice can stand for.
	unedited func() (*analysis.Trial, error)
}

func (a Advisor) newUnit(ctx context.Context) *unit {
	if !slices.Contains(a.Result.Headers, a.Input.Command.File) {
		a.Input.Command.File = a.Input.File // A header that was compiled alone, since its includer did not read it.
	}
	u := &unit{Advisor: a, files: map[string]*frontend.File{a.Input.File: a.Result.Source()}}
	u.unedited = sync.OnceValues(func() (*analysis.Trial, error) { return u.try(ctx, u.Input) })
	return u
}

func (u *unit) try(ctx context.Context, in analysis.Input) (*analysis.Trial, error) {
	return limited(ctx, func() (*analysis.Trial, error) { return u.Analyzer.Try(ctx, in, u.Result) })
}

var errNotWritten = errors.New("the loop is written in a system header, or was made by the compiler")

// site reads the loop's file if it is the first of that file. It is not safe for concurrent use.
func (u *unit) site(l loop.Loop) (*site, error) {
	if l.Origin != loop.Written || u.Input.Command.SystemHeader(l.File) {
		return nil, errNotWritten
	}
	if u.files[l.File] == nil {
		text, unsaved := u.Input.Overlay[l.File]
		if !unsaved && !slices.Contains(u.Result.Headers, l.File) {
			return nil, errNotWritten // A #line directive names it.
		}
		if !unsaved {
			var err error
			if text, err = os.ReadFile(l.File); err != nil {
				return nil, err
			}
		}
		u.files[l.File] = frontend.Parse(l.File, text, u.Input.Command.CXX)
	}
	return newSite(l, u.files[l.File], u.Input.Command), nil
}

// edited returns an input in which one file has other text.
func edited(in analysis.Input, file string, text []byte) analysis.Input {
	if file == in.File {
		in.Text = text
		return in
	}
	overlay := map[string][]byte{}
	maps.Copy(overlay, in.Overlay)
	overlay[file], in.Overlay = text, overlay
	return in
}

// A stage is the text of a loop's file that plans are tried in: a slice, or all of it.
type stage struct {
	text   []byte
	sliced bool
	shift  int // From offsets in the loop's function to those in text.
}

// A slicer is analysis.Slice or analysis.Isolate.
type slicer func(*frontend.File, bool, *analysis.Result, frontend.Span) []byte

// stage reports false if the slicer gives no slice.
func (u *unit) stage(s *site, cut slicer) (stage, bool) {
	at := frontend.Span{Start: s.start, End: max(s.file.Offset(s.loop.End), s.start)}
	text := cut(s.file, s.command.CXX, u.Result, at)
	return stage{text, true, frontend.NewLines(s.file.Path, text).Offset(s.loop.Position) - s.start}, text != nil
}

// A bench tries plans for one loop.
type bench struct {
	*site
	stage
	unit *unit
	nth  int // Among the loops that a macro makes at one place.
	base *outcome
}

// An outcome is what became of the loop in one trial.
type outcome struct {
	loop    loop.Loop
	unit    loop.Unit
	inspect func() (loop.Inspection, error)
	// optimized is nil unless the trial uses a vector library.
	optimized *ir.Module
}

// newBench takes the first slice that gives the loop the results which the whole file gave, or else the whole file.
func (u *unit) newBench(ctx context.Context, s *site, slicers ...slicer) (*bench, error) {
	same := func(l loop.Loop) bool { return l.Fingerprint == s.loop.Fingerprint }
	b := &bench{site: s, unit: u, nth: slices.IndexFunc(loopsAt(u.Result.Unit, s.loop.Position), same)}
	for _, cut := range slicers {
		stage, ok := u.stage(s, cut)
		if !ok || bytes.Equal(stage.text, b.text) {
			continue
		}
		trial, err := u.try(ctx, edited(u.Input, s.file.Path, stage.text))
		if err != nil {
			return nil, err
		}
		if b.stage, b.base = stage, b.outcome(ctx, trial, s.loop.Position); b.base != nil && b.base.loop.Summary == s.loop.Summary {
			s.readFacts(trial.Lowered)
			return b, nil
		}
	}
	trial, err := u.unedited()
	if err != nil {
		return nil, err
	}
	if b.stage, b.base = (stage{text: s.file.Text}), b.outcome(ctx, trial, s.loop.Position); b.base == nil {
		return nil, errors.New("the loop is not compiled, or a header has changed since it was")
	}
	s.readFacts(trial.Lowered)
	return b, nil
}

func loopsAt(u loop.Unit, at loop.Position) []loop.Loop {
	var found []loop.Loop
	for _, l := range u.Loops {
		if l.Position == at {
			found = append(found, l)
		}
	}
	return found
}

// outcome returns nil if the trial has no such loop, as when it did not compile.
func (b *bench) outcome(ctx context.Context, trial *analysis.Trial, at loop.Position) *outcome {
	here := loopsAt(trial.Unit, at)
	if b.nth < 0 || b.nth >= len(here) {
		return nil
	}
	o := &outcome{loop: here[b.nth], unit: trial.Unit}
	o.inspect = sync.OnceValues(func() (loop.Inspection, error) {
		return limited(ctx, func() (loop.Inspection, error) { return trial.Inspect(ctx, o.loop) })
	})
	return o
}

// try compiles a stage with a patch. The outcome is nil if the compiler rejects that.
func (b *bench) try(ctx context.Context, on stage, p patch) (*outcome, error) {
	in, ok := withFlags(b.unit.Input, p.flags)
	if !ok {
		return nil, nil
	}
	text := apply(on.text, p.edits, on.shift)
	in = edited(in, b.file.Path, text)
	trial, err := b.unit.try(ctx, in)
	if err != nil {
		return nil, err
	}
	o := b.outcome(ctx, trial, frontend.NewLines(b.file.Path, text).Position(follow(b.start, p.edits)+p.lead+on.shift))
	if o != nil && usesVectorLibrary(in) {
		o.optimized, err = optimize(ctx, in)
	}
	return o, err
}

// withFlags reports false for flags that this compiler does not know.
func withFlags(in analysis.Input, flags []string) (analysis.Input, bool) {
	if len(flags) == 0 {
		return in, true
	}
	command, err := in.Command.With(flags...)
	in.Command = command
	return in, err == nil
}

// loss returns what a loop of before has lost in after, other than those at the places that were meant to change.
func loss(before, after loop.Unit, meant ...loop.Position) (report.Change, bool) {
	comparison, err := report.Compare([]loop.Unit{before}, []loop.Unit{after}, false)
	if err != nil {
		return report.Change{Message: err.Error()}, true
	}
	for _, change := range comparison.Changes {
		if change.Direction == report.Lost && !slices.Contains(meant, change.Position) {
			return change, true
		}
	}
	return report.Change{}, false
}
