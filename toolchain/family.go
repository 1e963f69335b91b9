package toolchain

import (
	"context"

	"loopls/toolchain/clang"
	"loopls/toolchain/flags"
	"loopls/toolchain/gcc"
	"loopls/toolchain/internal/verbose"
	"loopls/toolchain/process"
)

// A family is how one line of compilers is run and read.
type family struct {
	oldest, newestTested int
	installAdvice        string

	versionFlag string // Makes it print its banner.
	readBanner  func(text string) (verbose.Banner, bool)
	readSetup   func(text string) verbose.Setup
	setupInputs func(text string) []string // The paths whose change outdates a setup.
	readConfig  func(program, text string) verbose.Configuration
	blames      func(message string, f flags.Flag) bool // An error of a setup says that the compiler does not know f.
	run         func(ctx context.Context, path string, args []string, dir string, stdin []byte) (process.Output, error)
}

var families = map[flags.Family]family{
	flags.Clang: {
		oldest: clang.Oldest, newestTested: clang.NewestTested,
		installAdvice: "install clang and LLVM's tools (Debian, Ubuntu: `apt install clang-19 llvm-19`; Fedora: `dnf install clang llvm`; " +
			"macOS: `brew install llvm`; Windows: `winget install LLVM.LLVM`), or name one with --clang or the setting `loopls.clang`",
		versionFlag: "--version", readBanner: clang.ReadBanner, readSetup: clang.ReadSetup, setupInputs: clang.SetupInputs, blames: clang.Blames,
		readConfig: clang.ReadConfiguration,
		run: func(ctx context.Context, path string, args []string, dir string, stdin []byte) (process.Output, error) {
			return clang.Run(ctx, clang.Invocation{Path: path, Args: args, Dir: dir, Stdin: stdin})
		},
	},
	flags.GCC: {
		oldest: gcc.Oldest, newestTested: gcc.NewestTested,
		installAdvice: "install GCC (Debian, Ubuntu: `apt install gcc g++`; Fedora: `dnf install gcc gcc-c++`), " +
			"or name one with --gcc or the setting `loopls.gcc`",
		versionFlag: "-v", readBanner: gcc.ReadBanner, readSetup: gcc.ReadSetup, setupInputs: gcc.SetupInputs, blames: gcc.Blames,
		readConfig: gcc.ReadConfiguration, run: gcc.Run,
	},
}
