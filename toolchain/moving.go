package toolchain

import (
	"context"

	"loopls/toolchain/clang"
	"loopls/toolchain/process"
)

// Hexagon is replaced by the fields of Target.
func (c Command) Hexagon() bool { return c.Target.HardwareLoops }

// Scratch is replaced by process.Scratch.
func Scratch() (dir string, remove func(), err error) { return process.Scratch() }

// Process is replaced by Command.Run.
type Process = clang.Invocation

// Run is replaced by Command.Run.
func Run(ctx context.Context, p Process) (process.Output, error) { return clang.Run(ctx, p) }
