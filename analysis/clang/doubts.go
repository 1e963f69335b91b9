package clang

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/machine/asm"
)

// An assembler gives the assembly of optimized functions, and runs the backend at most once for each.
type assembler struct {
	job       backend.Job
	unread    string // What the backend has printed for other ends.
	functions map[string]*asm.Function
}

func newAssembler(job backend.Job, earlier machineOutput) *assembler {
	return &assembler{job: job, unread: earlier.assembly.Text, functions: map[string]*asm.Function{}}
}

// assemble returns these functions by their symbols, and perhaps others. Callers must not change the map.
func (a *assembler) assemble(ctx context.Context, functions []*ir.Function) (map[string]*asm.Function, error) {
	if len(functions) == 0 {
		return nil, nil
	}
	a.read(a.unread)
	a.unread = ""
	missing := lists.Filter(lists.Distinct(functions), func(f *ir.Function) bool { return a.functions[f.Name] == nil })
	assembly, err := codegen.Backend(ctx, a.job.Command, missing)
	a.read(assembly.Text)
	return a.functions, err
}

func (a *assembler) read(text string) { maps.Copy(a.functions, asm.Read(text, a.job.Command.Dir)) }

// unlessRejected drops the error of a compiler that refused to show more. The verdicts stand without that.
func unlessRejected(err error) error {
	if _, rejected := errors.AsType[*codegen.CompileError](err); rejected {
		slog.Warn("vector code was not checked against its instructions", "error", err)
		return nil
	}
	return err
}

// settleDoubts adds the warnings that only the final instructions can give. Most files have no doubt, and start no compiler.
func settleDoubts(ctx context.Context, a *assembler, vectors [][]vectorWork) ([][]vectorWork, error) {
	isOpen := func(work vectorWork) bool { return work.review.Doubt != nil && !isScalarized(work.warnings) }
	var doubted []*ir.Function
	for _, work := range lists.Filter(slices.Concat(vectors...), isOpen) {
		doubted = append(doubted, work.review.Doubt.Function())
	}
	assembly, err := a.assemble(ctx, doubted)
	if len(doubted) == 0 || err != nil {
		return vectors, unlessRejected(err)
	}
	settle := func(work vectorWork) vectorWork {
		if doubt := work.review.Doubt; isOpen(work) && assembly[doubt.Function().Name] != nil {
			work.warnings = withWarnings(work.warnings, doubt.Settle(assembly[doubt.Function().Name])...)
		}
		return work
	}
	return lists.Map(vectors, func(copies []vectorWork) []vectorWork { return lists.Map(copies, settle) }), nil
}
