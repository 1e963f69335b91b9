package clang

import (
	"context"

	"golang.org/x/sync/errgroup"

	"loopls/codegen"
	"loopls/loop"
	"loopls/machine/asm"
)

// estimate runs llvm-mca once for each instruction set among the copies.
func (r *code) estimate(ctx context.Context, l loop.Loop, machines []asm.Loop, bodies []loop.Body) error {
	byTarget := map[string][]int{}
	for i, machine := range machines {
		switch {
		case machine.Nested || len(machine.Instructions) == 0:
		case machine.Calls:
			bodies[i].Bottleneck = "a call, whose time is not known"
		case r.job.Command.Compiler.MCA == "":
			bodies[i].Bottleneck = "not known, since llvm-mca is not installed"
		default:
			f := r.optimized.Function(l.Copies[i].Symbol)
			target := f.Attribute("target-cpu") + f.Attribute("target-features")
			byTarget[target] = append(byTarget[target], i)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, copies := range byTarget {
		group.Go(func() error {
			var code [][]string
			for _, i := range copies {
				code = append(code, asm.ForModel(machines[i].Instructions, r.job.Command.Target))
			}
			report, cpu, err := codegen.Simulate(ctx, r.job.Command, r.optimized.Function(l.Copies[copies[0]].Symbol), code)
			if report == "" {
				return err
			}
			estimates, err := asm.ReadEstimates(report)
			if len(estimates) == len(copies) {
				for n, i := range copies {
					bodies[i].Cycles, bodies[i].Bottleneck = estimates[n].Cycles, estimates[n].Bottleneck
					bodies[i].Model, bodies[i].Branches = cpu, machines[i].Branches
				}
			}
			return err
		})
	}
	return group.Wait()
}
