package gcc

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"loopls/codegen"
	"loopls/toolchain"
	"loopls/toolchain/flags"
)

// GCC finds a precompiled header by its name. It does not check the headers in it, so their list lies beside it.
const precompiledSuffix, ruleSuffix = ".gch", ".d"

// Precompile compiles header, which holds the start of the command's file. It can then be an Input's Preamble.
func Precompile(ctx context.Context, command toolchain.Command, header string) error {
	language := "-xc-header"
	if command.CXX {
		language = "-xc++-header"
	}
	// No reader may see half a file.
	partial, err := os.CreateTemp(filepath.Dir(header), filepath.Base(header)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	if err := partial.Close(); err != nil {
		return err
	}
	started := time.Now()
	outputs := []string{"-MD", "-MF", header + ruleSuffix, "-MT", "t", "-o", partial.Name(), language, header}
	out, err := command.Run(ctx, slices.Concat(besideFile(command).List(), plainDiagnostics, positions, outputs), nil)
	if err != nil {
		return err
	}
	if out.ExitCode != 0 {
		return codegen.ReadErrors(command, out)
	}
	if err := os.Chtimes(partial.Name(), time.Time{}, started); err != nil {
		return err
	}
	return os.Rename(partial.Name(), header+precompiledSuffix)
}

// IsStale reports whether a preamble is gone, or one of its headers has changed since Precompile began.
func IsStale(command toolchain.Command, header string) bool {
	made, err := os.Stat(header + precompiledSuffix)
	rule, unreadable := os.ReadFile(header + ruleSuffix)
	if err != nil || unreadable != nil {
		return true
	}
	return slices.ContainsFunc(codegen.Prerequisites(string(rule)), func(path string) bool {
		info, err := os.Stat(codegen.Absolute(command.Dir, path))
		return err != nil || info.Mode().IsRegular() && info.ModTime().After(made.ModTime())
	})
}

// withPreamble returns the user's flags, after those that load the preamble. As the first header,
// that keeps out the checkout's own precompiled ones, just as the flag that it replaces does.
func withPreamble(in Input) flags.Args {
	if in.Preamble == "" {
		return in.Command.Args
	}
	args := besideFile(in.Command).Except(func(f flags.Flag) bool { return f == flags.NoPrecompiledHeaders })
	return args.After(flags.Flag{Class: flags.Hidden, Name: "-include", Value: in.Preamble})
}

// besideFile lets a preamble, which lies elsewhere, include what the file finds beside itself.
func besideFile(command toolchain.Command) flags.Args {
	return command.Args.After(flags.Flag{Class: flags.Hidden, Name: "-iquote", Value: filepath.Dir(command.File)})
}
