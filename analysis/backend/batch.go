package backend

import "sync"

// A Batch is some inputs that are analyzed one after the other, so a back end may do their work at once.
type Batch struct {
	Inputs func() []Input // Those without a cached result.

	shared sync.Map // By back end.
}

// Shared returns what a back end keeps for the whole batch. The first value that it offers stays.
func Shared[T any](b *Batch, owner Compiler, offered T) T {
	kept, _ := b.shared.LoadOrStore(owner, offered)
	return kept.(T)
}
