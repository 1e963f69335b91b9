package gcc

import (
	"context"
	"slices"

	"loopls/analysis/clang"
	"loopls/codegen"
	"loopls/gcc/assembly"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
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
	bodies := make([]loop.Body, len(l.Copies))
	var simulated []*loop.Body
	var code [][]string
	for i, c := range l.Copies {
		own, found := d.cycles[cycleKey{c.Symbol, c.Block}]
		if !found {
			continue
		}
		var texts []string
		calls := false
		for _, in := range own.Code() {
			_, isCall := in.Callee()
			texts, calls = append(texts, in.Text), calls || isCall
		}
		bodies[i] = loop.Body{Assembly: own.Lines(), Instructions: len(texts), Elements: max(c.Elements(), own.lanes)}
		switch {
		case len(own.Children) > 0:
		case calls:
			bodies[i].Bottleneck = "a call, whose time is not known"
		case d.command.Compiler.MCA == "":
			bodies[i].Bottleneck = "not known, since llvm-mca is not installed"
		default:
			bodies[i].Branches = own.Forks()
			simulated, code = append(simulated, &bodies[i]), append(code, asm.ForModel(texts, d.command.Target))
		}
	}
	err := d.estimate(ctx, simulated, code)
	return loop.Inspection{Loop: d.withSpills(l), Copies: bodies}, err
}

// estimate has llvm-mca time GCC's instructions. clang's reading of the flags names the CPU in LLVM's terms.
func (d *details) estimate(ctx context.Context, bodies []*loop.Body, code [][]string) error {
	lowered, _ := d.IR()
	reader, err := d.command.ForFacts()
	if len(bodies) == 0 || err != nil || lowered == nil || len(lowered.Functions) == 0 {
		return nil
	}
	report, cpu, err := codegen.Simulate(ctx, reader, lowered.Functions[0], code)
	if report == "" {
		return err
	}
	estimates, err := asm.ReadEstimates(report)
	if len(estimates) == len(bodies) {
		for i, body := range bodies {
			body.Cycles, body.Bottleneck, body.Model = estimates[i].Cycles, estimates[i].Bottleneck, cpu
		}
	}
	return err
}
