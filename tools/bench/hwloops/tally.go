package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"

	"loopls/analysis"
	"loopls/codegen"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/toolchain"
)

// A count is of hardware loops, and of the tail-predicated ones among them.
type count struct{ loops, predicated int }

func (c count) plus(other count) count {
	return count{c.loops + other.loops, c.predicated + other.predicated}
}

// A tally sums up one machine, compiler and level.
type tally struct {
	reported, plain count
	miscounted      int      // Functions in which the two differ.
	refusals        []string // Of a hardware loop or of tail predication.
	other           int
	functions       int // Those that loopls ran the backend on.
	changed         int // Those whose code is not the plain compile's.
}

func (t *tally) add(ctx context.Context, m machine, request analysis.Request) error {
	input, err := analyzer.Freeze(ctx, request)
	if err != nil {
		return err
	}
	result, err := analyzer.Analyze(ctx, input)
	if err != nil {
		return err
	}
	if len(result.Unit.Errors) > 0 {
		return errors.New(result.Unit.Errors[0].Message)
	}
	plain, err := m.plainCode(ctx, input.Command)
	if err != nil {
		return err
	}
	ours, err := m.ourCode(ctx, input.Command)
	if err != nil {
		return err
	}
	where := input.Command.Compiler.Name + " " + input.Command.Summary.Level + " " + input.File
	reported := t.countVerdicts(result.Unit.Loops, where)
	for _, symbol := range slices.Sorted(maps.Keys(plain)) {
		found := m.count(plain[symbol])
		t.plain, t.reported = t.plain.plus(found), t.reported.plus(reported[symbol])
		if found != reported[symbol] {
			t.miscounted++
			log.Printf("%s: %s has %+v, and %+v were reported", where, symbol, found, reported[symbol])
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(ours)) {
		t.functions++
		if ours[symbol] != plain[symbol] {
			t.changed++
			log.Printf("%s: the code of %s changed", where, symbol)
		}
	}
	return nil
}

// countVerdicts returns the hardware loops of each function.
func (t *tally) countVerdicts(loops []loop.Loop, where string) map[string]count {
	reported := map[string]count{}
	for _, l := range loops {
		for _, c := range l.Copies {
			if c.IsTailPredicated() {
				reported[c.Symbol] = reported[c.Symbol].plus(count{1, 1})
			} else if c.Has(loop.PassHardwareLoop) {
				reported[c.Symbol] = reported[c.Symbol].plus(count{1, 0})
			}
			reason := cmp.Or(c.Refusal(loop.PassHardwareLoop), c.Refusal(loop.PassTailPredication))
			if reason == nil || reason.Code == loop.NotCompiled {
				continue
			}
			refusal := fmt.Sprintf("%s:%d: %s in %s: %s: %s (line %d)", where, l.Line, c.Block, c.Symbol, reason.Code, reason.Message, reason.Line)
			if t.refusals = append(t.refusals, refusal); reason.Code == loop.Other {
				t.other++
				log.Print(refusal)
			}
		}
	}
	return reported
}

func (m machine) plainCode(ctx context.Context, command toolchain.Command) (map[string]string, error) {
	// For bare metal, clang 15 leaves out the comments that tell the functions apart.
	args := append(command.Args.List(), "-w", "-fverbose-asm", "-S", "-o", "-", command.File)
	output, err := command.Run(ctx, args, nil)
	if err == nil && output.ExitCode != 0 {
		err = fmt.Errorf("the plain compile failed: %s", output.Stderr)
	}
	return m.instructions(output.Stdout), err
}

// ourCode makes the same two compiler runs as an analysis.
func (m machine) ourCode(ctx context.Context, command toolchain.Command) (map[string]string, error) {
	optimized, err := codegen.Optimize(ctx, codegen.Input{Command: command})
	if err != nil {
		return nil, err
	}
	functions := slices.DeleteFunc(slices.Clone(optimized.Functions), func(f *ir.Function) bool { return !m.mayLoop(f) })
	assembly, err := codegen.Backend(ctx, command, functions, m.backendFlags...)
	return m.instructions(assembly.Text), err
}
