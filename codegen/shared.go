package codegen

import (
	"strings"

	"loopls/toolchain"
	"loopls/toolchain/process"
)

// GCC shares these conventions with clang, so its runs use them too.

// Prerequisites returns the files in the Makefile rule that -MD writes for the target "t", as the compiler spells them.
func Prerequisites(rule string) (names []string) {
	escapes := strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\ `, "\x00", `\#`, "#", "$$", "$")
	for word := range strings.FieldsFuncSeq(escapes.Replace(strings.TrimPrefix(rule, "t:")), isBlank) {
		names = append(names, strings.ReplaceAll(word, "\x00", " "))
	}
	return names
}

// ReadErrors returns why a compiler that exited with an error rejected its input.
func ReadErrors(command toolchain.Command, out process.Output) *CompileError {
	return readErrors(command, out)
}

// WithoutLineDirectives blanks each #line, so that positions are those of the text that the user sees.
func WithoutLineDirectives(text []byte) []byte { return withoutLineDirectives(text) }
