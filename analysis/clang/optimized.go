package clang

import (
	"bytes"
	"context"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/explain/polly"
	"loopls/llvm/ir"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
	"loopls/remarks"
)

// optimizedCode is what the optimizer made of a program, and what it said meanwhile.
type optimizedCode struct {
	*ir.Module
	record     []remarks.Remark // Without the inliner's remarks.
	notInlined remarks.NotInlined
	machine    machineOutput
}

func startOptimizing(ctx context.Context, job backend.Job) background[optimizedCode] {
	return inBackground(ctx, func(ctx context.Context) (optimizedCode, error) { return optimize(ctx, job) })
}

func optimize(ctx context.Context, job backend.Job) (optimizedCode, error) {
	output, err := codegen.Optimize(ctx, compileInput(job))
	if err != nil {
		return optimizedCode{}, err
	}
	return readOptimized(ctx, job, output, func(f *ir.Function) bool {
		return job.Slice == nil || job.Slice.Wants(functionsIn(f))
	})
}

// readOptimized reads the remarks. If the target's verdicts come from its backend, it runs that on the wanted functions.
func readOptimized(ctx context.Context, job backend.Job, output *codegen.Optimized, wanted func(*ir.Function) bool) (_ optimizedCode, err error) {
	code := optimizedCode{Module: output.Module, notInlined: remarks.NotInlined{}}
	for remark, err := range remarks.Read(bytes.NewReader(output.Record), job.Command.Dir, nil) {
		if err != nil {
			return optimizedCode{}, err
		}
		if !code.notInlined.Add(remark) {
			code.record = append(code.record, remark)
		}
	}
	code.machine, err = generateMachineCode(ctx, job, code.Module, wanted)
	return code, err
}

// followedLoops says which code descends from each source loop, and what the passes said of it.
type followedLoops struct {
	sources *loopmeta.Sources // With the loops that the optimizer made.
	fates   *fate.Fates
	polly   *polly.Work
}

func follow(source sourceFacts, optimized optimizedCode) followedLoops {
	traced := loopmeta.Trace(source.loops, optimized.Module)
	lineage, work := polly.Adopt(traced, source.lowered, optimized.Module, optimized.record)
	return followedLoops{sources: lineage.Sources, fates: fate.Join(lineage, optimized.Module, optimized.record), polly: work}
}
