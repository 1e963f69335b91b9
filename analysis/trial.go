package analysis

import (
	"context"
	"slices"

	"loopls/frontend"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A Trial is an analysis of text that the user has not written: it is kept in no cache,
// and holds on to the compiler's output. It lists only the loops that were compiled.
type Trial struct {
	Unit               loop.Unit
	Lowered, Optimized *ir.Module // Nil if the unit has errors.

	run *run
}

// Try analyzes a variant of the input that gave original. The error is only ever the context's.
func (a *Analyzer) Try(ctx context.Context, in Input, original *Result) (*Trial, error) {
	in.Detailed = true
	quick := in
	if p := firstReady(a.preamblesOf(in, frontend.NewOutline(in.File, in.Text, in.Command.CXX))); p.path != "" && !editsHeaders(in, original) {
		quick.Text, quick.preamble = p.Skip(in.Text), p.path
	}
	r, err := runTrial(ctx, quick)
	if isStale(err) {
		r, err = runTrial(ctx, in)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	t := &Trial{Unit: r.result(err).Unit, run: r}
	if err == nil {
		t.Lowered, t.Optimized = r.lowered.Module, r.optimized.Module
	}
	return t, nil
}

func runTrial(ctx context.Context, in Input) (*run, error) {
	r := newRun(in)
	r.trial = true
	return r, r.analyze(ctx)
}

// Inspect returns the costly detail of one of the trial's loops.
func (t *Trial) Inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error) {
	return t.run.inspect(ctx, l)
}

// Slice cuts a file of a result down to the function that holds a loop, with all that its code is mixed
// with by inlining. Lines keep their numbers. It returns nil where that would not save much time.
func Slice(file *frontend.File, cxx bool, whole *Result, at frontend.Span) []byte {
	return cut(file, cxx, whole, at, func(s *slice, target int) { s.add(target, nil, s.wholeSize()/2) })
}

// Isolate is a smaller Slice, and less faithful: it leaves out the function's callers, and
// the callees that have loops of their own, unless the loop names them.
func Isolate(file *frontend.File, cxx bool, whole *Result, at frontend.Span) []byte {
	return cut(file, cxx, whole, at, func(s *slice, target int) {
		s.targets[target], s.kept[target] = true, true
		named := file.Tokens(at)
		for _, callee := range s.Definitions[target].Uses {
			if d := s.Definitions[callee]; s.small(callee) && !d.Loops || slices.Contains(named, d.Name) && s.mayInline(callee) {
				s.guessInlined(callee, s.kept)
			}
		}
	})
}

func cut(file *frontend.File, cxx bool, whole *Result, at frontend.Span, keep func(s *slice, target int)) []byte {
	s := newSlice(frontend.NewOutline(file.Path, file.Text, cxx), whole.Graph)
	target := s.DefinitionAt(at.Start)
	if target < 0 {
		return nil
	}
	keep(s, target)
	if text := s.input(Input{}, preamble{}).Text; s.targets[target] && s.size(s.kept) <= s.wholeSize()/2 {
		return text
	}
	return nil
}
