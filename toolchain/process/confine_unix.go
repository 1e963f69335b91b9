//go:build unix

package process

import (
	"os/exec"
	"runtime"
	"syscall"
)

// runConfined runs the process in a group of its own, and kills what is left of the group afterwards.
func runConfined(cmd *exec.Cmd, lowPriority bool) error {
	// Linux ties a child to the thread that started it, so that thread must last.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	killGroup := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // Fails if the group is empty.
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error { killGroup(); return nil }
	if err := cmd.Start(); err != nil {
		return err
	}
	limitResources(cmd.Process.Pid)
	if lowPriority {
		// No user may raise it again, so it keeps a quarter of a busy core, in case its answer is soon awaited.
		const niceness = 5
		_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness) // Fails if it has ended, or is lower yet.
	}
	forget := killAtDeath(cmd.Process.Pid)
	defer forget()
	defer killGroup()
	return cmd.Wait()
}
