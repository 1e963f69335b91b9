package codegen

import (
	"context"
	"path/filepath"
	"slices"

	"loopls/toolchain"
)

// Precompile compiles header, which holds the start of the command's file, into output.
func Precompile(ctx context.Context, command toolchain.Command, header, output string) error {
	language := "-xc-header"
	if command.CXX {
		language = "-xc++-header"
	}
	args := slices.Concat(besideFile(command), command.Args.List(), plainDiagnostics,
		[]string{"-fpch-instantiate-templates", "-o", output, language, header})
	_, err := run(ctx, command, args, nil)
	return err
}

// preambleFlags loads a precompiled preamble. clang refuses it once one of its headers has changed.
func preambleFlags(in Input) []string {
	if in.Preamble == "" {
		return nil
	}
	// With -E, clang reads the preamble's text instead.
	return append(besideFile(in.Command), "-Xclang", "-include-pch", "-Xclang", in.Preamble, "-Xclang", "-fmodules-validate-system-headers")
}

// besideFile lets a preamble, which lies elsewhere, include what the file finds beside itself.
func besideFile(command toolchain.Command) []string {
	return []string{"-iquote", filepath.Dir(command.File)}
}
