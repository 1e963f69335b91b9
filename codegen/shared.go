package codegen

import (
	"loopls/toolchain"
	"loopls/toolchain/process"
)

// GCC shares these conventions with clang, so its runs use them too.

// Prerequisites reads the headers from the Makefile rule that -MD writes for the target "t".
func Prerequisites(rule string, command toolchain.Command) []string {
	return prerequisites(rule, Input{Command: command})
}

// ReadErrors returns why a compiler that exited with an error rejected its input.
func ReadErrors(command toolchain.Command, out process.Output) *CompileError {
	return readErrors(command, out)
}

// WithoutLineDirectives blanks each #line, so that positions are those of the text that the user sees.
func WithoutLineDirectives(text []byte) []byte { return withoutLineDirectives(text) }
