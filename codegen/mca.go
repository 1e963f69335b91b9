package codegen

import (
	"context"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/toolchain"
)

// standIns are CPUs to simulate where the one in use has no model, or none of the instructions in use.
var standIns = []struct{ architecture, cpu string }{
	{"x86_64", "haswell"}, {"x86_64", "icelake-server"},
	{"aarch64", "neoverse-n2"}, {"arm64", "neoverse-n2"},
	{"riscv64", "sifive-p670"}, {"riscv64", "sifive-u74"}, {"riscv32", "sifive-e76"},
}

// Simulate runs llvm-mca on bodies of loops of one function, and returns its JSON
// and the CPU that it modelled. Both are empty if llvm-mca is missing or knows no fitting CPU.
func Simulate(ctx context.Context, command toolchain.Command, f *ir.Function, bodies [][]string) (report, cpu string, err error) {
	if command.Compiler.MCA == "" {
		return "", "", nil
	}
	var input strings.Builder
	if strings.Contains(strings.Join(command.Args.List(), " "), "-masm=intel") {
		input.WriteString(".intel_syntax noprefix\n")
	}
	for _, body := range bodies {
		input.WriteString("# LLVM-MCA-BEGIN\n" + strings.Join(body, "\n") + "\n# LLVM-MCA-END\n")
	}
	cpus := slices.DeleteFunc([]string{f.Attribute("tune-cpu")}, func(name string) bool { return name == "generic" })
	cpus = append(cpus, f.Attribute("target-cpu"))
	for _, s := range standIns {
		if strings.HasPrefix(f.Module.Triple, s.architecture) {
			cpus = append(cpus, s.cpu)
		}
	}
	for _, cpu := range slices.Compact(cpus) {
		if cpu == "" {
			continue // That would mean this machine's.
		}
		args := []string{"-json", "-instruction-info=0", "-mtriple=" + f.Module.Triple, "-mcpu=" + cpu, "-mattr=" + f.Attribute("target-features")}
		out, err := toolchain.Run(ctx, toolchain.Process{Path: command.Compiler.MCA, Args: args, Dir: command.Dir, Stdin: []byte(input.String())})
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
