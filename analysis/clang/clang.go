// Package clang is the back end for clang. It knows the order of the steps, and
// nothing else does. Each step is a function that returns a value, and changes
// nothing that an earlier one returned:
//
//	lower ─ readSource ─┐                  ┌─ countTrips ────┐
//	                    ├─ follow ─ list ──┤                 ├─ settleDoubts ─ loops ─ withCosts
//	optimize ───────────┘                  └─ explainVectors ┘
//
// The optimizer needs by far the longest, so all that can be learned from the
// source alone is learned beside it. Where a macro makes several loops,
// startCompiling writes it out, and both work on that text. The steps settleDoubts and
// withCosts run the compiler again, but only on vector code that may not be what it seems.
package clang

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/internal/lists"
	"loopls/toolchain"
)

// Compiler implements backend.Compiler.
type Compiler struct{}

// Compile implements backend.Compiler.
func (Compiler) Compile(ctx context.Context, job backend.Job) (compiled backend.Compiled, err error) {
	err = together(ctx, func(ctx context.Context) (err error) { compiled, err = compile(ctx, job); return err })
	return compiled, asBackendError(job, err)
}

func compile(ctx context.Context, job backend.Job) (backend.Compiled, error) {
	started, err := startCompiling(ctx, job)
	defer started.optimizing.stop()
	failed := backend.Compiled{Read: started.lowered.read}
	if err != nil {
		return failed, err
	}
	source, err := readSource(ctx, started.job, started.lowered, started.macros)
	if err != nil {
		return failed, err
	}
	optimized, err := started.optimizing.wait()
	if err != nil {
		return failed, err
	}
	return explain(ctx, started.job, source, optimized)
}

// Precompile implements backend.Compiler.
func (Compiler) Precompile(ctx context.Context, command toolchain.Command, header, output string) error {
	return codegen.Precompile(ctx, command, header, output)
}

// explain joins what the source says with what the optimizer made of it.
func explain(ctx context.Context, job backend.Job, source sourceFacts, optimized optimizedCode) (backend.Compiled, error) {
	compiled := backend.Compiled{Read: source.read}
	followed := follow(source, optimized)
	listed := list(job, source, optimized.Module, followed)

	var trips []loopTrips
	var vectors [][]vectorWork
	err := together(ctx,
		always(func() { trips = countTrips(source, listed) }),
		func(ctx context.Context) (err error) {
			vectors, err = explainVectors(ctx, job, source, optimized, listed)
			return err
		},
	)
	if err != nil {
		return compiled, err
	}
	assembly := newAssembler(job, optimized.machine)
	if vectors, err = settleDoubts(ctx, assembly, vectors); err != nil {
		return compiled, err
	}
	machine, err := optimized.machine.read(job, source.names)
	if err != nil {
		return compiled, err
	}

	known := evidence{job: job, source: source, followed: followed, machine: machine, remarks: hintRemarks(source, optimized)}
	for i, l := range listed {
		compiled.Loops = append(compiled.Loops, known.loop(l, trips[i], vectors[i]))
	}
	if compiled.Loops, err = withCosts(ctx, known, assembly, compiled.Loops, listed, vectors); err != nil {
		return compiled, err
	}
	compiled.Loops = slices.Concat(
		compiled.Loops, withVerdicts(source.unlowered.collapsed, compiled.Loops),
		source.unlowered.uncompiled, madeByCodeGenerator(job, optimized.machine.functions, machine),
	)
	compiled.Loops = inOriginal(source.macros, compiled.Loops)
	compiled.Unplaced = unplaced(job, optimized.Module, followed.fates)
	compiled.Code = &code{job: job, source: source, optimized: optimized.Module, listed: listed, machine: machine, assembler: assembly}
	if job.Purpose != backend.Trial {
		compiled.Graph = readCallGraph(job.File, source.lowered, optimized.Module)
	}
	return compiled, nil
}

// compileInput returns what the compiler is to read.
func compileInput(job backend.Job) codegen.Input {
	in := codegen.Input{Command: job.Command, Files: job.Buffers(), Preamble: job.Preamble, ForBackend: job.Detailed, Batch: sharedRuns(job.Batch)}
	if job.Command.IncludedAs != "" {
		in.Header = job.File
	}
	return in
}

func sharedRuns(batch *backend.Batch) *codegen.Batch {
	if batch == nil {
		return nil
	}
	return backend.Shared(batch, Compiler{}, codegen.NewBatch(func() []codegen.Input {
		return lists.Map(batch.Inputs(), func(in backend.Input) codegen.Input { return compileInput(backend.Job{Input: in}) })
	}))
}

// refusedPreamble matches clang's errors about a precompiled header, which differ between releases.
var refusedPreamble = regexp.MustCompile(`precompiled|PCH|AST file`)

func asBackendError(job backend.Job, err error) error {
	rejected, ok := errors.AsType[*codegen.CompileError](err)
	switch {
	case !ok:
		return err
	case job.Preamble != "" && refusedPreamble.MatchString(rejected.Error()):
		return backend.ErrStalePreamble
	}
	return backend.Rejection(rejected.Errors)
}
