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

// A background is work that has been started.
type background[T any] struct {
	wait func() (T, error)
	stop func() // It returns once the work has ended.
}

func inBackground[T any](ctx context.Context, work func(context.Context) (T, error)) background[T] {
	ctx, cancel := context.WithCancel(ctx)
	var value T
	var running errgroup.Group
	running.Go(func() error {
		return together(ctx, func(ctx context.Context) (err error) { value, err = work(ctx); return err })
	})
	return background[T]{
		wait: func() (T, error) { err := running.Wait(); return value, err },
		stop: func() { cancel(); _ = running.Wait() },
	}
}
