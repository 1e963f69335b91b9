// Package process runs child processes, and knows nothing of what they print.
//
// A child has limits on its time, memory and output. Neither it, nor what it starts, nor a
// [Scratch] folder outlives a cancel or this program, however the program ends. On Unix each
// child leads a process group, and one reaper cleans up if the program is killed. On Windows
// each child is in a job object, which the system ends.
package process

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// The limits on one child. They are far above what real work needs, and only stop a runaway.
const (
	TimeLimit   = 5 * time.Minute
	OutputLimit = 1 << 30 // Bytes, on each stream and in each file that it writes.
	MemoryLimit = 8 << 30
)

// strayDelay is how long a grandchild may hold the output open after the child has ended.
const strayDelay = 5 * time.Second

// A Spec says what to run.
type Spec struct {
	Path string
	Args []string
	Dir  string
	Env  []string // The whole environment. Nothing is inherited.

	TimeLimit   time.Duration // Zero means the package's TimeLimit.
	OutputLimit int           // Of each stream. Zero means the package's OutputLimit.

	lowPriority bool
}

// Output is what a process left behind that was not stopped by this package.
type Output struct {
	Stdout, Stderr string
	ExitCode       int    // Negative after a signal.
	Status         string // How it ended, for a message: "signal: aborted".
}

// Crashed reports whether the process was ended by a signal or an exception.
func (o Output) Crashed() bool {
	const firstSignalStatus = 128 // Shells add the signal to it, and Windows exceptions lie far above.
	return o.ExitCode < 0 || o.ExitCode > firstSignalStatus
}

// Run runs a process to its end. However it ends by itself, that is in the Output.
// The error says that it could not start, hung, wrote too much or was cancelled.
func Run(ctx context.Context, spec Spec, stdin []byte) (Output, error) {
	if ctx.Err() != nil {
		return Output{}, context.Cause(ctx)
	}
	spec.lowPriority = HasLowPriority(ctx)
	return Start(spec, bytes.NewReader(stdin)).Wait(ctx)
}

// A Child is a process that was started.
type Child struct {
	spec Spec
	stop context.CancelCauseFunc
	done chan struct{}

	// These may be read once done is closed.
	stdout, stderr capture
	state          *os.ProcessState
	err            error // Why it was stopped, or could not start.
}

// Start starts a process, and gives it more files as descriptors 3 and up. They must stay open
// until it is done. The caller must Wait for it or Stop it. Wait reports a failure to start.
func Start(spec Spec, stdin io.Reader, more ...*os.File) *Child {
	name, limit := filepath.Base(spec.Path), cmp.Or(spec.OutputLimit, OutputLimit)
	ctx, stop := context.WithCancelCause(context.Background())
	overflow := func() { stop(fmt.Errorf("%s wrote more than %d MiB and was stopped", name, limit>>20)) }
	empty := capture{room: limit, overflow: overflow}
	c := &Child{spec: spec, stop: stop, done: make(chan struct{}), stdout: empty, stderr: empty}

	cmd := exec.CommandContext(ctx, spec.Path, spec.Args...)
	cmd.Dir, cmd.ExtraFiles, cmd.WaitDelay = spec.Dir, more, strayDelay
	cmd.Env = append([]string{}, spec.Env...) // With nil it would get ours.
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &c.stdout, &c.stderr
	go func() {
		defer close(c.done)
		err := runConfined(cmd, spec.lowPriority)
		c.state, c.err = cmd.ProcessState, context.Cause(ctx)
		if c.err == nil && c.state == nil {
			c.err = fmt.Errorf("cannot run %s: %w", name, err)
		}
	}()
	return c
}

// Wait returns what [Run] does. The time limit counts from this call.
func (c *Child) Wait(ctx context.Context) (Output, error) {
	limit := cmp.Or(c.spec.TimeLimit, TimeLimit)
	hung := fmt.Errorf("%s did not finish in %v and was stopped", filepath.Base(c.spec.Path), limit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, hung)
	defer cancel()
	defer c.Stop()
	select {
	case <-c.done:
	case <-ctx.Done():
		c.stop(context.Cause(ctx))
		<-c.done
	}
	if c.err != nil {
		return Output{}, c.err
	}
	return Output{c.stdout.String(), c.stderr.String(), c.state.ExitCode(), c.state.String()}, nil
}

// Stop kills the process and all that it started. It does not wait for them.
func (c *Child) Stop() { c.stop(nil) }

// Done is closed once the process has ended.
func (c *Child) Done() <-chan struct{} { return c.done }

// capture collects a stream in pieces, so that a large one is copied only once.
type capture struct {
	pieces   []string
	room     int
	overflow func()
}

func (c *capture) Write(data []byte) (int, error) {
	if c.room -= len(data); c.room < 0 {
		c.overflow()
		return 0, errors.New("too much output")
	}
	c.pieces = append(c.pieces, string(data))
	return len(data), nil
}

func (c *capture) String() string { return strings.Join(c.pieces, "") }
