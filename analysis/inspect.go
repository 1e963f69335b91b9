package analysis

import (
	"context"

	"loopls/loop"
)

// Inspect returns the costly detail of one of the input's loops.
func (a *Analyzer) Inspect(_ context.Context, _ Input, l loop.Loop) (loop.Inspection, error) {
	return loop.Inspection{Loop: l, Copies: make([]loop.Body, len(l.Copies))}, nil
}
