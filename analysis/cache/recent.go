package cache

import (
	"slices"
	"sync"

	"loopls/analysis/backend"
)

// mostRecent allows for a few targets side by side. Each value holds a compile's whole output.
const mostRecent = 4

// Recent is Results for the last few values, in memory. It is safe for concurrent use.
type Recent[T any] struct {
	mu      sync.Mutex
	entries []keyed[T] // The newest last.
}

type keyed[T any] struct {
	entry[T]
	key Key
}

// Recall returns the value for an input, if a compile would still read the same files.
func (r *Recent[T]) Recall(in backend.Input) (value T, ok bool) {
	key, _ := keyOf(in) // Nothing is kept without a key.
	r.mu.Lock()
	entries := slices.Clone(r.entries)
	r.mu.Unlock()
	for _, e := range slices.Backward(entries) {
		if e.key == key && e.Inputs.Unchanged(in.Buffers()) {
			return e.Value, true
		}
	}
	return value, false
}

// Remember keeps the value of a compile, if its inputs are complete.
func (r *Recent[T]) Remember(in backend.Input, value T, inputs Inputs) {
	key, hasKey := keyOf(in)
	if !hasKey || !inputs.Complete() {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries = append(r.entries, keyed[T]{entry[T]{inputs, value}, key})
	r.entries = slices.Delete(r.entries, 0, max(len(r.entries)-mostRecent, 0))
}
