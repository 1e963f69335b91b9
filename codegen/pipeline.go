package codegen

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// Lowered is the IR as the front end makes it, before any pass.
type Lowered struct {
	*ir.Module
	Headers []string // All that it read, in order.
}

var textualIR = []string{"-S", "-emit-llvm", "-fno-discard-value-names"}

const moduleStart = "; ModuleID = "

// Lower runs the front end alone. It adds full debug information, for the names
// of variables. That can change generated code, so Optimize does not.
func Lower(ctx context.Context, in Input) (*Lowered, error) {
	// By default a C++ class's members are described only where a constructor of it is compiled.
	flags := slices.Concat(textualIR, []string{"-g", "-gcolumn-info", "-Xclang", "-fno-use-ctor-homing", "-Xclang", "-disable-llvm-passes", "-MD"})
	out, shared := in.Batch.shareOf(ctx, in, sharedAction{flags, moduleStart})
	if !shared {
		var err error
		if out, err = withJob(in, func(j job) (share, error) { return j.lower(ctx, flags) }); err != nil {
			return nil, err
		}
	}
	module, err := parse(in, out.text)
	return &Lowered{module, prerequisites(out.rule, in)}, err
}

func (j job) lower(ctx context.Context, flags []string) (share, error) {
	text, err := j.compile(ctx, append(flags, "-MF", j.path("headers"), "-MT", "t")...)
	if err != nil {
		return share{}, err
	}
	rule, err := os.ReadFile(j.path("headers"))
	return share{text: text, rule: string(rule)}, err
}

// parse refuses output that is no IR, which would read as a file without code.
func parse(in Input, text string) (*ir.Module, error) {
	if !strings.Contains(text, "\ntarget triple = ") {
		return nil, fmt.Errorf("%s reported success, but wrote no LLVM IR", in.Command.Compiler.Path)
	}
	return ir.Parse(text)
}

// prerequisites reads the headers from the Makefile rule that clang writes.
func prerequisites(rule string, in Input) []string {
	var headers []string
	for _, name := range Prerequisites(rule) {
		if path := FileAt(in.Command.Dir, name); path != in.Command.File {
			headers = append(headers, path)
		}
	}
	return headers
}

// FileAt is Absolute for a file that is to be read. After a link, ".." leaves the link's target, so it cannot just be cut out.
func FileAt(dir, spelled string) string {
	clean := Absolute(dir, spelled)
	if !strings.Contains(spelled, "..") {
		return clean
	}
	if !filepath.IsAbs(spelled) {
		spelled = dir + string(filepath.Separator) + spelled
	}
	file, err := os.Stat(spelled)
	if other, _ := os.Stat(clean); err != nil || os.SameFile(file, other) {
		return clean
	}
	if physical, err := filepath.EvalSymlinks(spelled); err == nil {
		return physical
	}
	return clean
}

func isBlank(r rune) bool { return r == ' ' || r == '\n' || r == '\r' }

// Optimized is the IR after the user's whole optimization pipeline.
type Optimized struct {
	*ir.Module
	Record []byte // The remarks of recordedPasses, as YAML.
}

// recordedPasses filters the optimization record, which is fifty times larger
// without it. The cause of a hinted loop's failure has an empty pass name.
const recordedPasses = "^$|^loop-|^inline$|^transform-warning$|^polly"

// Optimize runs the user's pipeline up to the backend. Nothing that it adds changes the generated code.
func Optimize(ctx context.Context, in Input) (*Optimized, error) {
	flags := slices.Concat(textualIR, positionFlags(in))
	// The files of a batch share their constants, and so the lists of those constants' uses.
	if useListFlags(in) == nil {
		action := sharedAction{slices.Concat(flags, recordFlags(errorStream), []string{"-MMD"}), moduleStart}
		if out, shared := in.Batch.shareOf(ctx, in, action); shared {
			module, err := parse(in, out.text)
			return &Optimized{module, []byte(out.record)}, err
		}
	}
	return withJob(in, func(j job) (*Optimized, error) {
		text, err := j.compile(ctx, slices.Concat(flags, useListFlags(in), recordFlags(j.path("record")))...)
		if err != nil {
			return nil, err
		}
		return j.readOptimized(text)
	})
}

func recordFlags(file string) []string {
	return []string{"-fsave-optimization-record", "-foptimization-record-file=" + file, "-foptimization-record-passes=" + recordedPasses}
}

func (j job) readOptimized(text string) (*Optimized, error) {
	record, err := os.ReadFile(j.path("record"))
	if err != nil {
		return nil, err
	}
	module, err := parse(j.Input, text)
	return &Optimized{module, record}, err
}

// useListFlags keeps the order of each value's uses, on which the backend's choices depend.
// Printing the orders takes time, so they are left out unless the backend will run.
func useListFlags(in Input) []string {
	if in.ForBackend || in.Command.Target.HardwareLoops {
		return []string{"-Xclang", "-emit-llvm-uselists"}
	}
	return nil
}

// positionFlags asks for line tables, unless the user's flags ask for more.
func positionFlags(in Input) []string {
	if in.Command.Summary.DebugInfo {
		return []string{"-gcolumn-info"}
	}
	return []string{"-gline-tables-only", "-gcolumn-info"}
}
