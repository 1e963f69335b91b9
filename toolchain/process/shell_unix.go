//go:build unix

package process

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// gated waits for a line on descriptor 3, and then becomes a shell that runs its argument.
const gated = `read -r _ <&3 && exec /bin/sh -c "$0" 3<&-`

// Run runs the command to its end, and returns how it ended. The error says that it could not start, or was cancelled.
func (c Command) Run(ctx context.Context) (*os.ProcessState, error) {
	// Linux ties a child to the thread that started it, so that thread must last.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	gate, opener, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = gate.Close(), opener.Close() }() // A pipe has nothing to flush.

	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", gated, c.Line)
	killGroup := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // Fails if the group is empty.
	cmd.Dir, cmd.ExtraFiles, cmd.WaitDelay, cmd.SysProcAttr = c.Dir, []*os.File{gate}, strayDelay, ownGroup()
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	cmd.Cancel = func() error { killGroup(); return nil }
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start a shell: %w", err)
	}
	defer killAtDeath(cmd.Process.Pid)()
	defer killGroup()

	if c.Prepare != nil {
		err = c.Prepare(cmd.Process.Pid)
	}
	if err == nil {
		_, err = opener.WriteString("\n")
	}
	if err != nil {
		killGroup()
	}
	_ = cmd.Wait() // The state tells how it ended.
	return cmd.ProcessState, cmp.Or(context.Cause(ctx), err)
}
