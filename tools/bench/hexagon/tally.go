package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"regexp"
	"slices"
	"strings"

	"loopls/analysis"
	"loopls/codegen"
	"loopls/hexagon"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/toolchain"
)

// A tally sums up one compiler and level.
type tally struct {
	reported, setups int // Hardware loops, by loopls and in the plain assembly.
	miscounted       int // Functions in which the two differ.
	refused, other   int
	functions        int // Those that loopls ran the backend on.
	changed          int // Those whose code is not the plain compile's.
}

func (t *tally) add(ctx context.Context, analyzer *analysis.Analyzer, request analysis.Request) error {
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
	plain, err := plainCode(ctx, input.Command)
	if err != nil {
		return err
	}
	ours, err := ourCode(ctx, input.Command)
	if err != nil {
		return err
	}
	where := input.Command.Compiler.Name + " " + input.Command.Summary.Level + " " + input.File
	reported := t.countVerdicts(result.Unit.Loops, where)
	for _, symbol := range slices.Sorted(maps.Keys(plain)) {
		setups := len(setup.FindAllString(plain[symbol], -1))
		t.setups += setups
		if setups != reported[symbol] {
			t.miscounted++
			log.Printf("%s: %s has %d set-ups, and %d hardware loops were reported", where, symbol, setups, reported[symbol])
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

// countVerdicts returns the number of hardware loops in each function.
func (t *tally) countVerdicts(loops []loop.Loop, where string) map[string]int {
	reported := map[string]int{}
	for _, l := range loops {
		for _, c := range l.Copies {
			if c.Has(loop.PassHardwareLoop) {
				t.reported++
				reported[c.Symbol]++
			} else if reason := c.Refusal(loop.PassHardwareLoop); reason != nil && reason.Code != loop.NotCompiled {
				t.refused++
				if reason.Code == loop.Other {
					t.other++
					log.Printf("%s:%d: no cause for %s in %s", where, l.Line, c.Block, c.Symbol)
				}
			}
		}
	}
	return reported
}

func plainCode(ctx context.Context, command toolchain.Command) (map[string]string, error) {
	args := append(command.Args.List(), "-w", "-S", "-o", "-", command.File)
	output, err := command.Run(ctx, args, nil)
	if err == nil && output.ExitCode != 0 {
		err = fmt.Errorf("the plain compile failed: %s", output.Stderr)
	}
	return instructions(output.Stdout), err
}

// ourCode makes the same two compiler runs as an analysis.
func ourCode(ctx context.Context, command toolchain.Command) (map[string]string, error) {
	optimized, err := codegen.Optimize(ctx, codegen.Input{Command: command})
	if err != nil {
		return nil, err
	}
	functions := slices.DeleteFunc(slices.Clone(optimized.Functions), func(f *ir.Function) bool { return !hexagon.MayLoop(f) })
	assembly, err := codegen.Backend(ctx, command, functions, hexagon.Flags()...)
	return instructions(assembly.Text), err
}

var (
	setup = regexp.MustCompile(`(?m)^loop[01]\(`)
	// A local label holds the number of its function in the module.
	functionNumber = regexp.MustCompile(`(\.L(?:BB|CPI|JTI|tmp))\d+`)
)

// instructions returns each function's packets, without comments and directives. It shares no code with the reader that it checks.
func instructions(assembly string) map[string]string {
	functions := map[string]string{}
	for _, text := range strings.Split(assembly, "// -- Begin function ")[1:] {
		symbol, text, _ := strings.Cut(text, "\n")
		text, _, _ = strings.Cut(text, "// -- End function")
		var code strings.Builder
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(line, "//")
			if strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, "\t.") && strings.TrimSpace(line) != "" {
				code.WriteString(functionNumber.ReplaceAllString(strings.TrimSpace(line), "$1") + "\n")
			}
		}
		functions[symbol] = code.String()
	}
	return functions
}
