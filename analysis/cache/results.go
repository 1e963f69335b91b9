package cache

import (
	"bytes"
	"encoding/gob"
	"log/slog"

	"loopls/analysis/backend"
)

// An entry is a value with the state of the files that it was made from.
type entry[T any] struct {
	Inputs Inputs
	Value  T
}

// Results keeps a value for each input on disk.
type Results[T any] struct {
	Store *Store // Nil keeps nothing.
}

// Recall returns the value for an input, and what it was made from, if a compile would still read the same files.
func (r Results[T]) Recall(in backend.Input) (value T, inputs Inputs, ok bool) {
	if r.Store == nil {
		return value, inputs, false
	}
	key, ok := keyOf(in)
	if !ok {
		return value, inputs, false
	}
	data, ok := r.Store.Get(key)
	var e entry[T]
	if !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&e) != nil || !e.Inputs.Unchanged(in.Buffers()) {
		return value, inputs, false
	}
	return e.Value, e.Inputs, true
}

// Remember keeps the value of a compile, if its inputs are complete. Without a Store, it does not ask for them.
func (r Results[T]) Remember(in backend.Input, value T, observe func() Inputs) {
	if r.Store == nil {
		return
	}
	key, hasKey := keyOf(in)
	inputs := observe()
	if !hasKey || !inputs.Complete() {
		return
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(entry[T]{inputs, value})
	if err == nil {
		err = r.Store.Put(key, data.Bytes())
	}
	if err != nil {
		slog.Debug("result not cached", "file", in.File, "cause", err)
	}
}
