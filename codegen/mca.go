package codegen

import (
	"context"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/toolchain"
	"loopls/toolchain/clang"
)

// Simulate runs llvm-mca on bodies of loops of one function, and returns its JSON
// and the CPU that it modelled. Both are empty if llvm-mca is missing or knows no fitting CPU.
func Simulate(ctx context.Context, command toolchain.Command, f *ir.Function, bodies [][]string) (report, cpu string, err error) {
	if command.Compiler.MCA == "" {
		return "", "", nil
	}
	var input strings.Builder
	if command.Summary.IntelSyntax {
		input.WriteString(".intel_syntax noprefix\n")
	}
	for _, body := range bodies {
		input.WriteString("# LLVM-MCA-BEGIN\n" + strings.Join(body, "\n") + "\n# LLVM-MCA-END\n")
	}
	cpus := slices.DeleteFunc([]string{f.Attribute("tune-cpu")}, func(name string) bool { return name == "generic" })
	cpus = append(cpus, f.Attribute("target-cpu"))
	cpus = append(cpus, command.Target.StandInCPUs...)
	for _, cpu := range slices.Compact(cpus) {
		if cpu == "" {
			continue // That would mean this machine's.
		}
		args := []string{"-json", "-instruction-info=0", "-mtriple=" + f.Module.Triple, "-mcpu=" + cpu, "-mattr=" + f.Attribute("target-features")}
		out, err := clang.Run(ctx, clang.Invocation{Path: command.Compiler.MCA, Args: args, Dir: command.Dir, Stdin: []byte(input.String())})
		if ctx.Err() != nil {
			return "", "", ctx.Err()
		}
		// It skips a line that it cannot parse, and would estimate the rest.
		if err == nil && out.ExitCode == 0 && !strings.Contains(out.Stderr, "error:") {
			return out.Stdout, cpu, nil
		}
	}
	return "", "", nil
}
