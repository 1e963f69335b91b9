// Package gcc knows how GCC behaves as a program: the environment that it needs, how it reports a
// crash, and what its driver says of itself and of its flags. It does not choose a compiler, flags or an action.
package gcc

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"

	"loopls/toolchain/process"
)

// Run runs GCC in a folder. A compile error is an exit code. A crash, a hang, a flood of output or a cancel is an error.
//
// The environment lacks COMPILER_PATH, GCC_EXEC_PREFIX and LIBRARY_PATH, which choose the driver's programs and specs.
func Run(ctx context.Context, path string, args []string, dir string, stdin []byte) (process.Output, error) {
	out, err := process.Run(ctx, process.Spec{Path: path, Args: args, Dir: dir, Env: process.CompilerEnvironment(path)}, stdin)
	if err != nil {
		return out, err
	}
	return out, crash(path, out)
}

var (
	outOfMemory   = regexp.MustCompile(`(?m)^(\S+: out of memory allocating|virtual memory exhausted)`)
	internalError = regexp.MustCompile(`(?m)^\S.*?: (?:internal compiler error: (.*)|fatal error: (\S+ signal terminated program .*))`)
)

// crash tells GCC's own failure from its verdict on the source.
func crash(path string, out process.Output) error {
	const internalErrorStatus = 4 // ICE_EXIT_CODE.
	if out.ExitCode == 0 {
		return nil
	}
	const enough = 1 << 20 // Reports come first, and the cause last.
	name, stderr := filepath.Base(path), out.Stderr[max(0, len(out.Stderr)-enough):]
	if outOfMemory.MatchString(stderr) {
		return fmt.Errorf("%s ran out of memory (the limit is %d GiB)", name, process.MemoryLimit>>30)
	}
	cause := out.Status
	if said := internalError.FindStringSubmatch(stderr); said != nil {
		cause = said[1] + said[2]
	} else if !out.Crashed() && out.ExitCode != internalErrorStatus {
		return nil
	}
	return fmt.Errorf("%s crashed (%.200s); another version of GCC may compile this file", name, cause)
}
