// Package sample finds where a program spends its time, by looking at its call stack again and again.
//
// [Run] asks the Linux kernel for the samples itself, so neither perf nor a hardware counter is needed. [Read] takes
// them from a file of `perf record`. Both get the kernel's own records: some say which file a process has mapped
// where, and the others hold a sample. A sample of Run carries a copy of the top of the stack, from which the callers
// are found at once, so memory does not grow with the length of a run.
package sample

import (
	"time"

	"loopls/measure/program"
)

// A Recording is the samples of one run. Close it after use.
type Recording struct {
	Stacks  []*Stack // Each occurs once.
	Samples int
	Lost    int // Samples that the kernel dropped, since they were not fetched in time.

	// These are known only after Run.
	Failure              string // How the command ended, if not with status 0: "exit status 3".
	UserTime, KernelTime time.Duration

	binaries []*Binary
	times    map[uint32][]time.Duration // Of each thread's samples.
}

// A Stack is the samples that found the program at one instruction, with the same callers.
type Stack struct {
	Frames  []Frame // The instruction, and then the calls that led to it. Never empty.
	Samples int
	Weight  float64 // The sum of the samples' periods, to which time is proportional.
}

// A Frame is an instruction of a binary.
type Frame struct {
	Binary  *Binary // Nil in the kernel, and in code that comes from no file.
	Address uint64  // As the binary's File counts it. For a call, that of its last byte.
}

func (f Frame) isReadable() bool { return f.Binary != nil && f.Binary.File != nil }

// Places returns the instruction's source, and the calls through which it was inlined. It is nil if they are unknown.
func (f Frame) Places() []program.Place {
	if !f.isReadable() {
		return nil
	}
	return f.Binary.File.Places(f.Address)
}

// IsVectorCode reports whether the instruction lies in a block of vector code.
func (f Frame) IsVectorCode() bool { return f.isReadable() && f.Binary.File.IsVectorCode(f.Address) }

// A Binary is a program or a shared library that ran.
type Binary struct {
	Path string        // Where it was when it ran.
	File *program.File // Nil if it cannot be found, or has changed since.

	buildID string
	number  int // From 1, once it was looked for.
}

// Close closes the files of the binaries.
func (r *Recording) Close() {
	for _, b := range r.binaries {
		if b.File != nil {
			b.File.Close()
		}
	}
}
