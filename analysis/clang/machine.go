package clang

import (
	"cmp"
	"context"
	"errors"

	"github.com/ianlancetaylor/demangle"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/hexagon"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/cortexm"
	"loopls/machine/hwloop"
)

// machineLoops are the verdicts of a code generator: hardware loops, tail predication and software pipelining.
type machineLoops interface {
	// Describe returns a loop's copies with those verdicts added.
	Describe(l loop.Loop) []loop.Copy
}

// packetLoops are the verdicts of a code generator whose assembly has a reader of its own.
type packetLoops interface {
	machineLoops
	// Made returns a copy for each loop that the code generator made in a function.
	Made(symbol, name string) []loop.Copy
	// Assembly returns the code of a copy, with the lines of the given file.
	Assembly(c loop.Copy, file string) []loop.Line
}

// flagBlamer is a machineLoops that knows which flags take a vector unit away.
type flagBlamer interface {
	// Warnings returns a loop's warnings, with such a flag named.
	Warnings(l loop.Loop) []loop.Warning
}

// A machineReader gets those verdicts for one architecture.
type machineReader struct {
	flags   []string                // They make the code generator print what read needs.
	mayLoop func(*ir.Function) bool // The other functions are not compiled.
	read    func(backend.Job, machineOutput, *names.Names) (machineLoops, error)
}

// machineReaders has a row for each target that has hardware loops, by its name.
var machineReaders = map[string]*machineReader{
	"Hexagon":   {hexagon.Flags(), hexagon.MayLoop, readHexagon},
	"Armv8.1-M": {cortexm.Flags(), cortexm.MayLoop, readCortexM},
}

func readCortexM(job backend.Job, output machineOutput, n *names.Names) (machineLoops, error) {
	source := hwloop.Source{Names: n, ExpressionAt: job.Sources.ExpressionAt}
	build := cortexm.Build{Source: source, Args: job.Command.Args, Flags: job.Command.Summary, File: job.Sources.File}
	return cortexm.Read(output.functions, asm.Read(output.assembly.Text, job.Command.Dir), output.assembly.Log, build)
}

func readHexagon(job backend.Job, output machineOutput, n *names.Names) (machineLoops, error) {
	build := hexagon.Build{Flags: job.Command.Summary, ExpressionAt: job.Sources.ExpressionAt}
	return hexagon.Read(output.functions, output.assembly.Text, output.assembly.Log, build, n)
}

// machineOutput is what the code generator printed for the functions that hold loops.
// It is empty for a target whose verdicts are all in the optimized IR.
type machineOutput struct {
	reader    *machineReader
	functions []*ir.Function
	assembly  codegen.Assembly
}

func generateMachineCode(ctx context.Context, job backend.Job, optimized *ir.Module, wanted func(*ir.Function) bool) (output machineOutput, err error) {
	if output.reader = machineReaders[job.Command.Target.Name]; output.reader == nil {
		return output, nil
	}
	output.functions = lists.Filter(optimized.Functions, func(f *ir.Function) bool { return output.reader.mayLoop(f) && wanted(f) })
	output.assembly, err = codegen.Backend(ctx, job.Command, output.functions, output.reader.flags...)
	if rejected := (*codegen.CompileError)(nil); errors.As(err, &rejected) {
		err = cmp.Or(codegen.BackendErrors(ctx, compileInput(job)), err)
	}
	return output, err
}

// read returns nil for empty output.
func (output machineOutput) read(job backend.Job, n *names.Names) (machineLoops, error) {
	if output.reader == nil {
		return nil, nil
	}
	return output.reader.read(job, output, n)
}

// madeByCodeGenerator lists the machine loops that have none in the IR, as for an atomic operation.
func madeByCodeGenerator(job backend.Job, functions []*ir.Function, machine machineLoops) (loops []loop.Loop) {
	packets, ok := machine.(packetLoops)
	for _, f := range functions {
		if !ok || !isUsers(job, f) {
			continue
		}
		if copies := packets.Made(f.Name, shownName(f.Name)); len(copies) > 0 {
			loops = append(loops, loop.Loop{
				Position: loop.Position{File: f.Subprogram.File, Line: f.Subprogram.Line, Column: 1},
				Function: plainName(f.Name, demangle.NoTemplateParams), Origin: loop.FromCompiler, Trip: unknownTrip, Copies: copies,
			})
		}
	}
	return loops
}
