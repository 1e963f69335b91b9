package codegen

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

var (
	// variableRecord matches the debug information that Lower adds, and that would change the generated code.
	variableRecord = regexp.MustCompile(`(?m)^\s+(#dbg_|(tail )?call void @llvm\.dbg\.).*$`)
	// A hint overrules -fno-vectorize. No pass knows it under another name.
	withoutVectorHints = strings.NewReplacer(`!"llvm.loop.vectorize.`, `!"unused.vectorize.`, `!"llvm.loop.interleave.`, `!"unused.interleave.`)
)

// OptimizeScalar is Optimize with no vectorizer, for some functions of a lowered module.
// It shows what their loops would be as scalar code.
func OptimizeScalar(ctx context.Context, in Input, functions []*ir.Function) (*Optimized, error) {
	module := functions[0].Module.Extract(withCallees(functions))
	module = withoutVectorHints.Replace(variableRecord.ReplaceAllString(module, "")) + keepAlive(functions)
	return withJob(in, func(j job) (*Optimized, error) {
		args := slices.Concat(in.Command.Args.List(), plainDiagnostics, textualIR, useListFlags(in), recordFlags(j.path("record")),
			[]string{"-fno-vectorize", "-fno-slp-vectorize", "-o", "-", "-x", "ir", "-"})
		output, err := run(ctx, in.Command, args, []byte(module))
		if err != nil {
			return nil, err
		}
		return j.readOptimized(output.Stdout)
	})
}

// withCallees adds all that could be inlined into the functions.
func withCallees(functions []*ir.Function) []*ir.Function {
	all := slices.Clone(functions)
	for i := 0; i < len(all); i++ {
		for _, b := range all[i].Blocks {
			for _, in := range b.Instructions {
				if callee := all[i].Module.Function(in.Callee()); callee != nil && !slices.Contains(all, callee) {
					all = append(all, callee)
				}
			}
		}
	}
	return all
}

// keepAlive keeps the optimizer from dropping a static function whose callers were left out.
func keepAlive(functions []*ir.Function) string {
	var symbols []string
	for _, f := range functions {
		symbols = append(symbols, `ptr @"`+f.Name+`"`)
	}
	return fmt.Sprintf("@llvm.compiler.used = appending global [%d x ptr] [%s], section \"llvm.metadata\"\n", len(symbols), strings.Join(symbols, ", "))
}
