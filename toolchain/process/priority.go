package process

import "context"

type lowPriorityKey struct{}

// AtLowPriority returns a context under which [Run] lets all other programs go first.
func AtLowPriority(ctx context.Context) context.Context {
	return context.WithValue(ctx, lowPriorityKey{}, true)
}

// HasLowPriority reports whether a context comes from [AtLowPriority].
func HasLowPriority(ctx context.Context) bool { return ctx.Value(lowPriorityKey{}) != nil }
