package codegen

import (
	"context"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// Profiled returns the IR just after the optimizer has read a profile, before any loop is reshaped.
// It is nil if the profile was not read.
func Profiled(ctx context.Context, in Input) (*ir.Module, error) {
	return withJob(in, func(j job) (*ir.Module, error) {
		out, err := j.run(ctx, slices.Concat(textualIR, positionFlags(in), []string{
			"-mllvm", "-print-after=pgo-instr-use,sample-profile", "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops",
		})...)
		if err != nil {
			return nil, err
		}
		const heading = "*** IR Dump After "
		_, dump, found := strings.Cut(out.Stderr, heading)
		if !found {
			return nil, nil
		}
		_, dump, _ = strings.Cut(dump, "\n")
		dump, _, _ = strings.Cut(dump, heading)
		return ir.Parse(dump)
	})
}
