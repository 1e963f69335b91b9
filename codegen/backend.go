package codegen

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"loopls/llvm/ir"
	"loopls/toolchain"
)

// partSize is how many IR instructions pay for one more start of the compiler.
const partSize = 2000

// Assembly is what the backend printed. The parts of a split run follow each other, so local
// labels repeat, and are unique only within a function.
type Assembly struct {
	Text string
	Log  string // Standard error: the remarks and dumps that extra flags asked for.
}

// Backend compiles some functions of an optimized module, on all cores if there is work for them.
// They get the code of the user's own compile, provided that the module kept its use-list orders.
func Backend(ctx context.Context, command toolchain.Command, functions []*ir.Function, flags ...string) (Assembly, error) {
	args := slices.Concat(command.Args.List(), plainDiagnostics, flags, []string{
		"-fno-discard-value-names", "-fverbose-asm",
		"-Xclang", "-disable-llvm-passes", "-S", "-o", "-", "-x", "ir", "-",
	})
	parts := split(functions)
	texts, logs := make([]string, len(parts)), make([]string, len(parts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for i, part := range parts {
		module := []byte(part[0].Module.Extract(part))
		group.Go(func() error {
			output, err := run(ctx, command, args, module)
			texts[i], logs[i] = output.Stdout, output.Stderr
			return err
		})
	}
	err := group.Wait()
	return Assembly{Text: strings.Join(texts, ""), Log: strings.Join(logs, "")}, err
}

// BackendErrors compiles the source all the way. Only then does clang know the line of an error in inline assembly.
func BackendErrors(ctx context.Context, in Input) error {
	_, err := withJob(in, func(j job) (string, error) { return j.compile(ctx, "-S") })
	return err
}

// split groups functions into parts, the largest first, so that no core is left with a long one at the end.
func split(functions []*ir.Function) [][]*ir.Function {
	sizes := map[*ir.Function]int{}
	for _, f := range functions {
		for _, b := range f.Blocks {
			sizes[f] += len(b.Instructions)
		}
	}
	var parts [][]*ir.Function
	size := partSize
	for _, f := range slices.SortedStableFunc(slices.Values(functions), func(a, b *ir.Function) int { return cmp.Compare(sizes[b], sizes[a]) }) {
		if size >= partSize {
			parts, size = append(parts, nil), 0
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], f)
		size += sizes[f]
	}
	return parts
}
