// Package backend is the seam between loopls and a compiler. A back end takes
// frozen input and returns the loops in the vocabulary of package loop. What
// surrounds that is the same for every compiler: finding the command, the
// cache, previews, fixes and all words. analysis/clang and analysis/gcc implement it.
package backend

import (
	"context"
	"errors"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/toolchain"
)

// A Compiler is the back end for one family of compilers.
type Compiler interface {
	// Compile finds out what the compiler does to each loop. Even with an error, the
	// result lists the headers that are known to have been read.
	Compile(ctx context.Context, job Job) (Compiled, error)
	// Precompile compiles header, which holds the start of the command's file, into a Job's Preamble.
	Precompile(ctx context.Context, command toolchain.Command, header, output string) error
}

// A Job is one analysis.
type Job struct {
	Input
	Purpose  Purpose
	Sources  *Sources // Input's files, parsed.
	Preamble string   // A precompiled header that stands for the start of Text, or "".
	Slice    Slice    // Set for a preview.
}

// A Purpose lets a back end leave out what will not be shown.
type Purpose int

// The purposes of a job.
const (
	Whole   Purpose = iota
	Preview         // It needs no profile, no loops that were never compiled, and none of other files.
	Trial           // It tries an edit, and needs no profile, no loops that were never compiled, and no call graph.
)

// A Slice is what a preview knows that its text does not show.
type Slice interface {
	// Wants reports whether the loops of one of these functions, by their ShortName, are to be shown.
	Wants(functions []string) bool
	// KnownObstacle returns why the whole compile did not inline a function whose body the slice lacks, or else zero.
	KnownObstacle(callee string) loop.CallObstacle
}

// Compiled is the outcome of a job.
type Compiled struct {
	Loops    []loop.Loop // With no summary and no fingerprint, which are the same for every compiler.
	Unplaced []loop.Unplaced
	Notes    []loop.Note // What this answer lacks.
	Read     []string    // The file that was compiled, and its headers.
	AlsoRead []string    // What only a second compiler read, which gave facts about the source.
	Graph    *CallGraph  // Nil for a trial.
	Code     Code
}

// Code is the compiler's output, kept for the details that are too costly to fetch unasked.
// It is safe for concurrent use, and needs an Input that is Detailed.
type Code interface {
	// Inspect returns the assembly and the cost of one of the compiled loops.
	Inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error)
	// WithSpills returns the loops with the spills and reloads of each copy.
	WithSpills(ctx context.Context, loops []loop.Loop) ([]loop.Loop, error)
	// IR returns the program before and after the optimizer, from which fixes take their facts.
	// Only clang has an optimized one, and a source that clang cannot read has neither.
	IR() (lowered, optimized *ir.Module)
}

// A Rejection lists why the compiler refused the input. It is never empty.
type Rejection []loop.Error

func (r Rejection) Error() string { return r[0].Message }

// ErrStalePreamble says that a header has changed since the job's preamble was precompiled.
var ErrStalePreamble = errors.New("the precompiled preamble is out of date")
