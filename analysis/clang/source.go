package clang

import (
	"context"
	"fmt"
	"sync"
	"unicode/utf8"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/explain/hints"
	"loopls/explain/vector"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/loopmeta"
)

// sourceFacts are what the front end says of a program, before any pass has run.
type sourceFacts struct {
	lowered *ir.Module
	read    []string // The file that was compiled, and its headers.
	loops   *loopmeta.Sources
	names   *names.Names
	index   *vector.Index
	trips   tripCounts
	pragmas map[*loopmeta.Source][]hints.Pragma

	macros expandedFiles // All positions here and in the optimized code are those of this text.

	// These are only sought for a whole file.
	profiles  map[*loopmeta.Source]*loop.Profile
	unlowered unloweredLoops
}

// A preprocessor returns the output of `clang -E`. It runs only if it is asked, and at most once.
type preprocessor func() (string, error)

// loweredCode is the IR as the front end makes it.
type loweredCode struct {
	*ir.Module
	read  []string // The file that was compiled, and its headers.
	loops *loopmeta.Sources
}

// lower runs the front end. With an error, only read may be set.
func lower(ctx context.Context, job backend.Job) (loweredCode, error) {
	output, err := codegen.Lower(ctx, compileInput(job))
	if err != nil {
		return loweredCode{}, err
	}
	read := append([]string{job.Command.File}, output.Headers...)
	for _, path := range read {
		// The optimization record cuts such a path short, so no remark would find its loop.
		if !utf8.ValidString(path) {
			return loweredCode{read: read}, fmt.Errorf("%q: clang cannot report on a file whose path is not UTF-8; rename it, or reach it through a link", path)
		}
	}
	return loweredCode{output.Module, read, loopmeta.Find(output.Module)}, nil
}

// readSource learns what the lowered code says.
func readSource(ctx context.Context, job backend.Job, lowered loweredCode, macros expandedFiles) (s sourceFacts, err error) {
	s = sourceFacts{lowered: lowered.Module, read: lowered.read, loops: lowered.loops, macros: macros}
	known := facts.New(s.lowered)
	s.names, s.index = names.New(s.lowered), vector.NewIndex(known)
	s.names.HideLibraries(func(path string) bool { return !job.Reports(path) })
	s.names.Index()
	s.trips = countWritten(job, known, s.loops)

	preprocess := sync.OnceValues(func() (string, error) { return codegen.Preprocess(ctx, compileInput(job)) })
	if s.pragmas, err = findPragmas(job, s.loops, preprocess); err != nil || job.Purpose != backend.Whole {
		return s, err
	}
	if s.profiles, err = readProfile(ctx, job, s.lowered, s.loops); err != nil {
		return s, err
	}
	s.unlowered, err = findUnlowered(job, s, preprocess)
	return s, err
}
