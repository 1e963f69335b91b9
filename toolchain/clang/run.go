// Package clang knows how clang and LLVM's tools behave as programs: the environment that they
// need, how they report a crash, what the driver says of itself and of its flags, and how to
// load it ahead of a run. It does not choose a compiler, flags or an action.
package clang

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"loopls/toolchain/process"
)

// An Invocation is one run of clang, or of another of LLVM's tools.
type Invocation struct {
	Path  string
	Args  []string
	Dir   string
	Stdin []byte
}

// Run runs a tool in a clean environment. A compile error is an exit code.
// A crash, a hang, a flood of output or a cancel is an error.
func Run(ctx context.Context, run Invocation) (process.Output, error) {
	out, ran, err := runPreloaded(ctx, run)
	if !ran {
		out, err = process.Run(ctx, run.spec(), run.Stdin)
	}
	if err != nil {
		return out, err
	}
	return out, crash(run.Path, out)
}

// A question takes milliseconds and gets a few lines. These limits stop a program that is no compiler.
const (
	questionTimeLimit   = 30 * time.Second
	questionOutputLimit = 1 << 20
)

// Ask is Run for a question about the tool itself. It runs in the tool's own folder, away from any checkout.
func Ask(ctx context.Context, path string, args []string) (process.Output, error) {
	spec := Invocation{Path: path, Args: args, Dir: filepath.Dir(path)}.spec()
	spec.TimeLimit, spec.OutputLimit = questionTimeLimit, questionOutputLimit
	out, err := process.Run(ctx, spec, nil)
	if err != nil {
		return out, err
	}
	return out, crash(path, out)
}

func (run Invocation) spec() process.Spec {
	return process.Spec{Path: run.Path, Args: run.Args, Dir: run.Dir, Env: Environment(run.Path)}
}

// mallocTuning makes glibc's heap grow in few, huge pages, which saves clang about 5% of its time.
const mallocTuning = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432:" +
	"glibc.malloc.mmap_threshold=33554432:glibc.malloc.tcache_count=1000"

// Environment returns all the variables that the tool at path is given.
func Environment(path string) []string {
	return append(process.CompilerEnvironment(path), "LLVM_DISABLE_SYMBOLIZATION=1", mallocTuning)
}

var (
	outOfMemory = regexp.MustCompile(`(?m)^(LLVM ERROR: out of memory|terminate called .*bad_alloc)`)
	fatalError  = regexp.MustCompile(`(?m)^(?:LLVM ERROR|fatal error: error in backend): (.*)`)
	crashReport = regexp.MustCompile(`(?m)^(PLEASE submit a bug report|Stack dump:)`)
)

// crash tells a tool's own failure from its verdict on the source.
func crash(path string, out process.Output) error {
	if out.ExitCode == 0 {
		return nil
	}
	const enough = 1 << 20 // Dumps come first, and the cause last.
	name, stderr := filepath.Base(path), out.Stderr[max(0, len(out.Stderr)-enough):]
	if outOfMemory.MatchString(stderr) {
		return fmt.Errorf("%s ran out of memory (the limit is %d GiB)", name, process.MemoryLimit>>30)
	}
	if fatal := fatalError.FindStringSubmatch(stderr); fatal != nil {
		return fmt.Errorf("%s crashed: %.200s", name, fatal[1])
	}
	if out.Crashed() || crashReport.MatchString(stderr) {
		return fmt.Errorf("%s crashed (%s); another version of clang may compile this file", name, out.Status)
	}
	return nil
}
