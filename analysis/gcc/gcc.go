// Package gcc is the back end for GCC. It knows the order of the steps:
//
//	GCC's compile ── assembly, dump ──┐
//	GCC's preprocessor ───────────────┼─ listSources ─ follow ─ loops
//	clang's front end ── facts ───────┘
//
// Every verdict comes from GCC. clang only reads the source beside it, for the facts that hold under any compiler:
// names, trip counts and dependences. If it cannot, the verdicts come without those, and a note says so.
package gcc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/codegen"
	"loopls/gcc"
	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/loop"
	"loopls/toolchain"
)

// Compiler implements backend.Compiler.
type Compiler struct{}

// Compile implements backend.Compiler.
func (Compiler) Compile(ctx context.Context, job backend.Job) (backend.Compiled, error) {
	wait, stop := clang.InBackground(ctx, func(ctx context.Context) (backend.Compiled, error) { return compile(ctx, job) })
	defer stop()
	compiled, err := wait()
	if rejected, ok := errors.AsType[*codegen.CompileError](err); ok {
		err = backend.Rejection(rejected.Errors)
	}
	return compiled, err
}

// generated is what GCC made of a file, and what it said meanwhile.
type generated struct {
	*assembly.Listing
	text     string                  // The assembly.
	attempts map[int][]*dump.Attempt // By the number of their function.
	read     []string                // The file that was compiled, and its headers.
}

func compile(ctx context.Context, job backend.Job) (backend.Compiled, error) {
	in := gcc.Input{Command: job.Command, Files: job.Buffers(), Preamble: headerOf(job.Preamble), Operands: job.Detailed}
	if job.Command.IncludedAs != "" {
		in.Header = job.File
	}
	if in.Preamble != "" && gcc.IsStale(job.Command, in.Preamble) {
		return backend.Compiled{}, backend.ErrStalePreamble
	}
	preprocess := sync.OnceValues(func() (string, error) { return gcc.Preprocess(ctx, in) })
	waitForFacts, stop := clang.InBackground(ctx, func(ctx context.Context) (*clang.Facts, error) {
		defer job.Sources.File(job.File) // After clang, which is to end before GCC has grown large.
		if job.Purpose == backend.Whole {
			defer func() { _, _ = preprocess() }() // Its error comes back to the step that needs its text.
		}
		return readFacts(ctx, job)
	})
	defer stop()

	code, err := generate(ctx, in)
	if err != nil {
		return backend.Compiled{Read: code.read}, err
	}
	facts, noFacts := waitForFacts()
	if errors.Is(noFacts, backend.ErrStalePreamble) {
		return backend.Compiled{}, noFacts
	}
	compiled, err := explain(job, code, facts, preprocess)
	if noFacts != nil {
		compiled.Notes = []loop.Note{{Code: loop.NoSourceFacts, Message: fmt.Sprintf(withoutFacts, noFacts)}}
	} else {
		compiled.AlsoRead = facts.Read
	}
	return compiled, err
}

const withoutFacts = "the verdicts are GCC's, but trip counts, dependences, most fixes and some names in causes are missing, " +
	"since they need clang to read the source: %v"

func generate(ctx context.Context, in gcc.Input) (generated, error) {
	out, err := gcc.Compile(ctx, in)
	code := generated{text: out.Text, read: append([]string{in.Command.File}, out.Headers...)}
	if err != nil {
		return code, err
	}
	wait, stop := clang.InBackground(ctx, func(context.Context) (map[int][]*dump.Attempt, error) {
		return dump.ReadVectorizer(out.Vectorizer, dump.NewPaths(out.Path)), nil
	})
	defer stop()
	code.Listing = assembly.Read(out.Text, dump.NewPaths(out.Path))
	code.attempts, err = wait()
	return code, err
}

func readFacts(ctx context.Context, job backend.Job) (facts *clang.Facts, err error) {
	if job.Command, err = job.Command.ForFacts(); err != nil {
		return nil, err
	}
	facts, err = clang.ReadFacts(ctx, job)
	if rejection, ok := errors.AsType[backend.Rejection](err); ok {
		err = fmt.Errorf("%s rejects line %d (%w)", job.Command.Compiler.Name, rejection[0].Line, err)
	}
	return facts, err
}

// Precompile implements backend.Compiler. GCC's file lies beside the header, and output is clang's, or empty without one.
func (Compiler) Precompile(ctx context.Context, command toolchain.Command, header, output string) error {
	if err := gcc.Precompile(ctx, command, header); err != nil {
		return err
	}
	if reader, err := command.ForFacts(); err == nil {
		return clang.Compiler{}.Precompile(ctx, reader, header, output)
	}
	return os.WriteFile(output, nil, 0o600)
}

// headerOf returns the text of a precompiled preamble, by which GCC finds its own.
func headerOf(preamble string) string {
	if preamble == "" {
		return ""
	}
	return strings.TrimSuffix(preamble, ".pch") + ".h"
}

// explain joins what the source says with what GCC made of it.
func explain(job backend.Job, code generated, facts *clang.Facts, preprocess func() (string, error)) (backend.Compiled, error) {
	compiled := backend.Compiled{Read: code.read}
	sources := listSources(job, code, facts)
	followed := follow(code, sources)
	starts := sources.starts(func(s *source) bool { return job.Reports(s.File) && followed.copies[s.Source] != nil })
	pragmas, err := clang.PragmasAt(job, starts, preprocess)
	if err != nil {
		return compiled, err
	}
	known := evidence{job: job, code: code, sources: sources, followed: followed, pragmas: pragmas, cycles: map[cycleKey]cycle{}}
	known.machine = readMachine(job, code, facts)
	compiled.Loops = known.loops()
	if job.Purpose != backend.Trial {
		compiled.Graph = readCallGraph(job.File, code.Listing)
	}
	gone, err := known.loopsWithoutCode(compiled.Loops, preprocess)
	compiled.Loops, compiled.Unplaced = slices.Concat(compiled.Loops, gone), followed.unplaced(job)
	compiled.Code = &details{command: job.Command, facts: facts, cycles: known.cycles}
	return compiled, err
}
