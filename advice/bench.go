package advice

import (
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
	"loopls/loop"
	"loopls/report"
)

// compilers bounds the trials that run at once, over all searches.
var compilers = semaphore.NewWeighted(int64(cores))

var cores = runtime.GOMAXPROCS(0)

// limited runs work once a core is free.
func limited[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	if err := compilers.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer compilers.Release(1)
	return work()
}

// A unit is the file that was analyzed, and the headers that its loops are written in.
type unit struct {
	in     analysis.Input
	result *analysis.Result
	files  map[string]*frontend.File
	// unedited compiles the whole file once more, for the loops that no slice can stand for.
	unedited func() (*analysis.Trial, error)
}

func newUnit(ctx context.Context, in analysis.Input, result *analysis.Result) *unit {
	if !slices.Contains(result.Headers, in.Command.File) {
		in.Command.File = in.File // A header that was compiled alone, since its includer did not read it.
	}
	u := &unit{in: in, result: result, files: map[string]*frontend.File{in.File: result.Source()}}
	u.unedited = sync.OnceValues(func() (*analysis.Trial, error) { return try(ctx, in) })
	return u
}

func try(ctx context.Context, in analysis.Input) (*analysis.Trial, error) {
	return limited(ctx, func() (*analysis.Trial, error) { return analysis.Try(ctx, in) })
}

var errNotWritten = errors.New("the loop is written in a system header, or was made by the compiler")

// site reads the loop's file if it is the first of that file. It is not safe for concurrent use.
func (u *unit) site(l loop.Loop) (*site, error) {
	if l.Origin != loop.Written || u.in.Command.SystemHeader(l.File) {
		return nil, errNotWritten
	}
	if u.files[l.File] == nil {
		text, unsaved := u.in.Overlay[l.File]
		if !unsaved && !slices.Contains(u.result.Headers, l.File) {
			return nil, errNotWritten // A #line directive names it.
		}
		if !unsaved {
			var err error
			if text, err = os.ReadFile(l.File); err != nil {
				return nil, err
			}
		}
		u.files[l.File] = frontend.Parse(l.File, text, u.in.Command.CXX)
	}
	return newSite(l, u.files[l.File], u.in.Command), nil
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

// A bench is the text on which plans for one loop are tried: a slice of its file, or else all of it.
type bench struct {
	*site
	in     analysis.Input
	text   []byte // Of the loop's file.
	sliced bool
	shift  int // From offsets in the loop's function to those in text.
	nth    int // Among the loops that a macro makes at one place.
	base   *outcome
}

// An outcome is what became of the loop in one trial.
type outcome struct {
	loop    loop.Loop
	unit    loop.Unit
	inspect func() (loop.Inspection, error)
}

// newBench trusts a slice only if it gives the loop the results that the whole file gave.
func (u *unit) newBench(ctx context.Context, s *site) (*bench, error) {
	b := &bench{site: s, nth: slices.IndexFunc(loopsAt(u.result.Unit, s.loop.Position), func(l loop.Loop) bool { return l.Fingerprint == s.loop.Fingerprint })}
	b.in = u.in
	if b.text, b.sliced = analysis.Slice(s.file.Lines, u.in.Command.CXX, u.result, s.start); b.sliced {
		trial, err := try(ctx, edited(u.in, s.file.Path, b.text))
		if err != nil {
			return nil, err
		}
		if b.base = b.outcome(ctx, trial, s.loop.Position); b.base != nil && b.base.loop.Summary == s.loop.Summary {
			b.shift = frontend.NewLines(s.file.Path, b.text).Offset(s.loop.Position) - s.start
			s.readFacts(trial.Lowered)
			return b, nil
		}
	}
	trial, err := u.unedited()
	if err != nil {
		return nil, err
	}
	if b.text, b.sliced, b.base = s.file.Text, false, b.outcome(ctx, trial, s.loop.Position); b.base == nil {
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

// try compiles the bench with a patch. The outcome is nil if the compiler rejects that.
func (b *bench) try(ctx context.Context, p patch) (*outcome, error) {
	in, ok := withFlags(b.in, p.flags)
	if !ok {
		return nil, nil
	}
	text := apply(b.text, p.edits, b.shift)
	trial, err := try(ctx, edited(in, b.file.Path, text))
	if err != nil {
		return nil, err
	}
	return b.outcome(ctx, trial, frontend.NewLines(b.file.Path, text).Position(follow(b.start, p.edits)+p.lead+b.shift)), nil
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
