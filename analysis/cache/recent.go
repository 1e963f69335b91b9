package cache

import (
	"slices"
	"strings"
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
	key   Key
	build build
}

// A build is a file with its command. Only its newest text is worth the memory.
type build struct{ file, compiler, args string }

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
	same := build{in.File, in.Command.Compiler.Path, strings.Join(in.Command.Args.List(), " ")}
	r.entries = slices.DeleteFunc(r.entries, func(e keyed[T]) bool { return e.build == same })
	r.entries = append(r.entries, keyed[T]{entry[T]{inputs, value}, key, same})
	r.entries = slices.Delete(r.entries, 0, max(len(r.entries)-mostRecent, 0))
}
