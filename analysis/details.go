package analysis

import (
	"context"

	"loopls/analysis/backend"
	"loopls/loop"
)

// Inspect returns the costly detail of one of the input's loops.
func (a *Analyzer) Inspect(ctx context.Context, in Input, l loop.Loop) (loop.Inspection, error) {
	code, err := a.detailedCode(ctx, in)
	if err != nil {
		return loop.Inspection{}, err
	}
	return code.Inspect(ctx, l)
}

// WithSpills returns the input's loops with the spills and reloads of each copy.
func (a *Analyzer) WithSpills(ctx context.Context, in Input, loops []loop.Loop) ([]loop.Loop, error) {
	// Where packets are counted, so were the spills.
	if in.Command.Target.Packets || len(loops) == 0 {
		return loops, nil
	}
	code, err := a.detailedCode(ctx, in)
	if err != nil {
		return nil, err
	}
	return code.WithSpills(ctx, loops)
}

// detailedCode returns the output of a recent compile of the input, or else compiles it.
func (a *Analyzer) detailedCode(ctx context.Context, in Input) (backend.Code, error) {
	in.Detailed = true
	if code, ok := a.detailed.Recall(in); ok {
		return code, nil
	}
	whole, err := a.compileWhole(ctx, in)
	return whole.Code, err
}
