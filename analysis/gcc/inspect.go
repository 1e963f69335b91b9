package gcc

import (
	"context"
	"slices"

	"loopls/analysis/clang"
	"loopls/codegen"
	"loopls/gcc/assembly"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/cost"
	"loopls/toolchain"
)

// A cycleKey is a copy's Symbol and Block.
type cycleKey struct{ symbol, label string }

type cycle struct {
	*assembly.Loop
	lanes int // Of a remainder that is vector code.
}

// details implements backend.Code. GCC's one run has made the assembly already.
type details struct {
	command toolchain.Command
	facts   *clang.Facts // Nil if clang did not read the source.
	cycles  map[cycleKey]cycle
}

// IR has no optimized module, since GCC makes none.
func (d *details) IR() (lowered, optimized *ir.Module) {
	if d.facts == nil {
		return nil, nil
	}
	return d.facts.Lowered(), nil
}

func (d *details) WithSpills(_ context.Context, loops []loop.Loop) ([]loop.Loop, error) {
	loops = slices.Clone(loops)
	for i := range loops {
		loops[i] = d.withSpills(loops[i])
	}
	return loops, nil
}

func (d *details) withSpills(l loop.Loop) loop.Loop {
	l.Copies = slices.Clone(l.Copies)
	for i, c := range l.Copies {
		own, found := d.cycles[cycleKey{c.Symbol, c.Block}]
		if !found {
			continue
		}
		var spills, reloads loop.Tally
		for _, in := range own.Code() {
			if in.Spill {
				spills++
			} else if in.Reload {
				reloads++
			}
		}
		l.Copies[i].Spills, l.Copies[i].Reloads = &spills, &reloads
	}
	return l
}

func (d *details) Inspect(ctx context.Context, l loop.Loop) (loop.Inspection, error) {
	bodies, codes := make([]loop.Body, len(l.Copies)), make([]cost.Code, len(l.Copies))
	var innermost []int
	for i, c := range l.Copies {
		own, found := d.cycles[cycleKey{c.Symbol, c.Block}]
		if !found {
			continue
		}
		bodies[i] = loop.Body{Assembly: own.Lines(), Instructions: len(own.Code()), Elements: max(c.Elements(), own.lanes)}
		codes[i].Pass = own.Pass()
		if len(own.Children) == 0 {
			// The assembly does not say what a branch depends on.
			innermost, codes[i].Mispredictions = append(innermost, i), cost.DataMissRate*float64(len(own.Branches))
		}
	}
	estimates, cpu, err := d.estimate(ctx, lists.Map(innermost, func(i int) []string {
		return asm.ForModel(codes[i].Pass.WithoutCalls(), d.command.Target)
	}))
	for n, i := range innermost {
		own := d.cycles[cycleKey{l.Copies[i].Symbol, l.Copies[i].Block}]
		simulated := len(estimates) == len(innermost)
		if simulated {
			codes[i].Simulated, codes[i].CPU, bodies[i].Model = estimates[n].Cycles, cpu, cpu
		}
		switch {
		case slices.ContainsFunc(own.Code(), isCall):
			bodies[i].Bottleneck = "a call, whose time is not known"
		case d.command.Compiler.MCA == "":
			bodies[i].Bottleneck = "not known, since llvm-mca is not installed"
		case simulated:
			bodies[i].Cycles, bodies[i].Bottleneck, bodies[i].Branches = estimates[n].Cycles, estimates[n].Bottleneck, own.Forks()
		}
	}
	for i := range bodies {
		bodies[i].Price = codes[i].Price(d.command.Target)
	}
	return loop.Inspection{Loop: d.withSpills(l), Copies: bodies}, err
}

func isCall(in *assembly.Instruction) bool {
	_, calls := in.Callee()
	return calls
}

// estimate has llvm-mca time GCC's instructions. clang's reading of the flags names the CPU in LLVM's terms.
func (d *details) estimate(ctx context.Context, code [][]string) (estimates []asm.Estimate, cpu string, err error) {
	lowered, _ := d.IR()
	reader, err := d.command.ForFacts()
	if len(code) == 0 || err != nil || lowered == nil || len(lowered.Functions) == 0 {
		return nil, "", nil
	}
	report, cpu, err := codegen.Simulate(ctx, reader, lowered.Functions[0], code)
	if report == "" {
		return nil, "", err
	}
	estimates, err = asm.ReadEstimates(report)
	return estimates, cpu, err
}
