package analysis

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"loopls/analysis/backend"
	"loopls/analysis/preview"
	"loopls/frontend"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A Trial is an analysis of text that the user has not written: it is kept in no cache,
// and holds on to the compiler's output. It lists only the loops that were compiled.
type Trial struct {
	Unit               loop.Unit
	Lowered, Optimized *ir.Module // Nil if the unit has errors, or as backend.Code says.

	code backend.Code
}

// Try analyzes a variant of the input that gave original. What the compiler makes of it, a crash included,
// is in the trial. It is an error if the text could not be written for the compiler, which says nothing of the text.
func (a *Analyzer) Try(ctx context.Context, in Input, original *Result) (*Trial, error) {
	in.Detailed = true
	quick, preamble := a.preambles.Skip(in, original.forPreviews())
	job := backend.Job{Input: quick, Purpose: backend.Trial, Sources: backend.NewSources(quick), Preamble: preamble}
	compiled, err := compilerOf(in).Compile(ctx, job)
	if errors.Is(err, backend.ErrStalePreamble) {
		job = backend.Job{Input: in, Purpose: backend.Trial, Sources: backend.NewSources(in)}
		compiled, err = compilerOf(in).Compile(ctx, job)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if unwritten, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the edited text could not be compiled: %w", unwritten)
	}
	t := &Trial{Unit: newResult(job, compiled, err).Unit, code: compiled.Code}
	if err == nil {
		t.Lowered, t.Optimized = compiled.Code.IR()
	}
	return t, nil
}

// Inspect returns the costly detail of one of the trial's loops.
func (t *Trial) Inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error) {
	return t.code.Inspect(ctx, l)
}

// Slice cuts a file of a result down to the function that holds a loop, with all that its code is mixed
// with by inlining. Lines keep their numbers. It returns nil where that would not save much time.
func Slice(file *frontend.File, cxx bool, whole *Result, at frontend.Span) []byte {
	return preview.Slice(file, cxx, whole.graph, at)
}

// Isolate is a smaller Slice, and less faithful: it leaves out the function's callers, and
// the callees that have loops of their own, unless the loop names them.
func Isolate(file *frontend.File, cxx bool, whole *Result, at frontend.Span) []byte {
	return preview.Isolate(file, cxx, whole.graph, at)
}
