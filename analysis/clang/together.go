package clang

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

type step func(context.Context) error

// always makes a step of work that cannot fail.
func always(do func()) step {
	return func(context.Context) error { do(); return nil }
}

// together runs steps side by side. A panic in one is its error: odd compiler output must not end the server.
func together(ctx context.Context, steps ...step) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, step := range steps {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					slog.Error("analysis failed", "cause", cause, "stack", string(debug.Stack()))
					err = fmt.Errorf("loopls could not read the compiler's output: %v", cause)
				}
			}()
			return step(ctx)
		})
	}
	return group.Wait()
}
