package codegen

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/loop"
	"loopls/toolchain"
	"loopls/toolchain/process"
)

// plainDiagnostics makes clang print errors alone, one a line.
var plainDiagnostics = []string{"-w", "-fno-color-diagnostics", "-fno-caret-diagnostics", "-fmessage-length=0"}

// A CompileError lists why clang rejected the input. It is never empty.
type CompileError struct{ Errors []loop.Error }

func (e *CompileError) Error() string { return e.Errors[0].Message }

var (
	placedError   = regexp.MustCompile(`^(.+?):(\d+):(?:(\d+):)? (?:fatal )?error: (.*)`)
	unplacedError = regexp.MustCompile(`(?:^|: )(?:fatal )?error: (.*)`)
)

// run runs the command's compiler. If that rejects its input, the error is a *CompileError.
func run(ctx context.Context, command toolchain.Command, args []string, stdin []byte) (process.Output, error) {
	out, err := command.Run(ctx, args, stdin)
	if err == nil && out.ExitCode != 0 {
		return out, readErrors(command, out)
	}
	return out, err
}

func readErrors(command toolchain.Command, out process.Output) *CompileError {
	var errors []loop.Error
	for line := range strings.Lines(strings.ToValidUTF8(out.Stderr, "\uFFFD")) {
		line = strings.TrimRight(line, "\r\n")
		if m := placedError.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[1], "<") {
			number, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			place := loop.Position{File: Absolute(command.Dir, m[1]), Line: number, Column: loop.ByteColumn(column)}
			errors = append(errors, loop.Error{Position: place, Message: command.Explain(m[4])})
		} else if m := unplacedError.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[1], "too many errors") {
			// The backend repeats an error for each copy of the code.
			if e := (loop.Error{Position: loop.Position{File: command.File}, Message: m[1]}); !slices.Contains(errors, e) {
				errors = append(errors, e)
			}
		}
	}
	if len(errors) == 0 {
		message := fmt.Sprintf("%s exited with status %d: %.300s", command.Compiler.Name, out.ExitCode, strings.TrimSpace(out.Stderr))
		errors = append(errors, loop.Error{Position: loop.Position{File: command.File}, Message: message})
	}
	return &CompileError{errors}
}

// Absolute returns a path that clang printed while it ran in dir.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
