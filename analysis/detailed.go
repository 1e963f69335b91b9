package analysis

import (
	"context"
	"slices"
	"sync"
	"time"

	"loopls/analysis/cache"
)

// keptRuns allows for a few targets side by side. Each holds two whole modules.
const keptRuns = 4

// detailedRuns are the latest runs that can be inspected.
type detailedRuns struct {
	mu   sync.Mutex
	runs []detailedRun // The newest last.
}

type detailedRun struct {
	key    cache.Key
	inputs cache.Inputs
	run    *run
}

// detailed returns a finished run of the input, from which the backend makes the user's own code.
func (a *Analyzer) detailed(ctx context.Context, in Input) (*run, error) {
	in.Detailed = true
	key, _ := keyOf(in)
	a.kept.mu.Lock()
	runs := slices.Clone(a.kept.runs)
	a.kept.mu.Unlock()
	for _, kept := range slices.Backward(runs) {
		if kept.key == key && kept.inputs.Unchanged(in.compile().Files) {
			return kept.run, nil
		}
	}
	r, started, err := compileWhole(ctx, in)
	if err == nil {
		a.keep(in, r, started)
	}
	return r, err
}

func (a *Analyzer) keep(in Input, r *run, started time.Time) {
	key, hasKey := keyOf(in)
	inputs, settled := observe(in, append([]string{in.Command.File}, r.lowered.Headers...), started)
	if !hasKey || !settled {
		return
	}
	a.kept.mu.Lock()
	defer a.kept.mu.Unlock()
	a.kept.runs = append(a.kept.runs, detailedRun{key, inputs, r})
	a.kept.runs = slices.Delete(a.kept.runs, 0, max(len(a.kept.runs)-keptRuns, 0))
}
