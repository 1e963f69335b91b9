package clang

import (
	"context"

	"golang.org/x/sync/errgroup"

	"loopls/codegen"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/cost"
)

// estimate gives each body its cycles and its price. It runs llvm-mca once for each instruction set among the copies.
func (r *code) estimate(ctx context.Context, l loop.Loop, machines []asm.Loop, bodies []loop.Body) error {
	byTarget := map[string][]int{}
	codes := make([]cost.Code, len(machines))
	for i, machine := range machines {
		codes[i] = r.codeOf(l.Copies[i], machine)
		if !machine.Nested && len(machine.Instructions) > 0 {
			f := r.optimized.Function(l.Copies[i].Symbol)
			target := f.Attribute("target-cpu") + f.Attribute("target-features")
			byTarget[target] = append(byTarget[target], i)
		}
	}
	estimates := make([]asm.Estimate, len(machines))
	group, ctx := errgroup.WithContext(ctx)
	for _, copies := range byTarget {
		group.Go(func() error {
			var code [][]string
			for _, i := range copies {
				code = append(code, asm.ForModel(codes[i].Pass.WithoutCalls(), r.job.Command.Target))
			}
			report, cpu, err := codegen.Simulate(ctx, r.job.Command, r.optimized.Function(l.Copies[copies[0]].Symbol), code)
			if report == "" {
				return err
			}
			found, err := asm.ReadEstimates(report)
			for n := 0; len(found) == len(copies) && n < len(found); n++ {
				i := copies[n]
				estimates[i], codes[i].Simulated, codes[i].CPU = found[n], found[n].Cycles, cpu
			}
			return err
		})
	}
	err := group.Wait()
	for i, machine := range machines {
		bodies[i].Price, bodies[i].Model = codes[i].Price(r.job.Command.Target), codes[i].CPU
		switch {
		case machine.Nested || len(machine.Instructions) == 0:
		case machine.Calls:
			bodies[i].Bottleneck = "a call, whose time is not known"
		case r.job.Command.Compiler.MCA == "":
			bodies[i].Bottleneck = "not known, since llvm-mca is not installed"
		case estimates[i].Cycles > 0:
			bodies[i].Cycles, bodies[i].Bottleneck, bodies[i].Branches = estimates[i].Cycles, estimates[i].Bottleneck, machine.Branches
		}
	}
	return err
}
