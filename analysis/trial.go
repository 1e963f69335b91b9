package analysis

import (
	"context"

	"loopls/frontend"
	"loopls/ir"
	"loopls/loop"
)

// A Trial is an analysis of text that the user has not written: it is kept in no cache,
// and holds on to the compiler's output. It lists only the loops that were compiled.
type Trial struct {
	Unit    loop.Unit
	Lowered *ir.Module // Nil if the unit has errors.

	run *run
}

// Try analyzes an input as Analyze does. The error is only ever the context's.
func Try(ctx context.Context, in Input) (*Trial, error) {
	in.Detailed = true
	r := newRun(in)
	r.trial = true
	err := r.analyze(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	t := &Trial{Unit: r.result(err).Unit, run: r}
	if err == nil {
		t.Lowered = r.lowered.Module
	}
	return t, nil
}

// Inspect returns the costly detail of one of the trial's loops.
func (t *Trial) Inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error) {
	return t.run.inspect(ctx, l)
}

// Slice cuts a file of a result down to what decides the fate of the function at an offset.
// Lines keep their numbers. It reports false where a slice would not save much time.
func Slice(file frontend.Lines, cxx bool, whole *Result, offset int) ([]byte, bool) {
	s := newSlice(frontend.NewOutline(file.Path, file.Text, cxx), whole.Graph)
	target := s.DefinitionAt(offset)
	if target < 0 {
		return nil, false
	}
	s.add(target, nil, s.wholeSize()/2)
	return s.input(Input{}, preamble{}).Text, s.targets[target]
}
