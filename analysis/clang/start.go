package clang

import (
	"context"
	"slices"
	"strings"

	"loopls/analysis/backend"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A start is a job whose front end has run, and whose optimizer is running.
type start struct {
	job        backend.Job
	macros     expandedFiles
	lowered    loweredCode
	optimizing background[optimizedCode]
}

// startCompiling starts the job on a text in which each loop has a position of its own, as far as writing out
// macros can give it one. The caller stops the optimizer, even after an error. The text shows most such macros at a
// glance. The optimizer does not wait for the lowered code, and is started again if that shows more.
func startCompiling(ctx context.Context, job backend.Job) (start, error) {
	plain := job
	lowering := inBackground(ctx, func(ctx context.Context) (loweredCode, error) { return lower(ctx, plain) })
	defer lowering.stop()
	if job.Purpose == backend.Preview {
		job.Sources = backend.NewSources(job.Input) // A preview's own hold the whole text, not the slice's.
	}
	var s start
	writeOut := func(uses macroUses) (backend.Job, expandedFiles) {
		if expanded, macros := uses.writeOut(ctx, job); macros != nil {
			return expanded, macros
		}
		return plain, nil
	}
	restartWith := func(uses macroUses) {
		if expanded, macros := writeOut(uses); macros != nil || s.macros != nil {
			s.optimizing.stop()
			s.job, s.macros, s.optimizing = expanded, macros, startOptimizing(ctx, expanded)
		}
	}

	uses := macroUses{job.File: job.Sources.Scan(job.File).UsesWithSeveralLoops()}
	s.job, s.macros = writeOut(uses)
	s.optimizing = startOptimizing(ctx, s.job)
	s.job.Sources.File(job.File) // While the compilers run.
	original, err := lowering.wait()
	if s.lowered = original; err != nil {
		return s, err
	}
	uses, grown := uses.with(job, original.loops)
	if grown {
		restartWith(uses)
	}
	// The code must stay the same. A macro that names itself expands once more in the new text, and __COUNTER__
	// moves on. If it changes, the second try leaves alone the functions that did, and the third all macros.
	for firstTry := true; s.macros != nil; firstTry = false {
		expanded, err := lower(ctx, s.job)
		switch {
		case err == nil && slices.EqualFunc(original.Functions, expanded.Functions, sameCode):
			s.lowered = expanded
			return s, nil
		case err == nil && firstTry:
			restartWith(uses.without(job, changedLoops(original, expanded.Module)))
		default:
			restartWith(nil)
		}
	}
	return s, nil
}

// changedLoops returns the starts of the loops whose functions have other code in the second module.
func changedLoops(original loweredCode, other *ir.Module) map[loop.Position]bool {
	same, changed := map[*ir.Function]bool{}, map[loop.Position]bool{}
	for _, f := range original.Functions {
		same[f] = other.Function(f.Name) != nil && sameCode(f, other.Function(f.Name))
	}
	for _, s := range original.loops.All {
		for _, instance := range s.Instances {
			changed[s.Start] = changed[s.Start] || !same[instance.Function]
		}
	}
	return changed
}

// sameCode compares two lowered functions, leaving aside their debug information.
func sameCode(a, b *ir.Function) bool {
	sameInstruction := func(x, y *ir.Instruction) bool {
		return x.Op == y.Op && (x.Args == y.Args || strings.HasPrefix(x.Callee(), "llvm.dbg."))
	}
	return a.Name == b.Name && slices.EqualFunc(a.Blocks, b.Blocks, func(x, y *ir.Block) bool {
		return slices.EqualFunc(x.Instructions, y.Instructions, sameInstruction)
	})
}
