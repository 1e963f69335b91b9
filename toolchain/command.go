// Package toolchain works out how to analyze a file: which compiler, which flags, and why.
//
// A [Resolver] takes the project's own command from package compdb, picks a clang or a GCC that may be
// run, and passes the words through the allow-list of package flags. It then asks that compiler
// what it makes of them, drops what it does not know, and finds headers for a foreign target.
// Each step that departs from the user's build leaves a note in the [Command].
package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/machine/target"
	"loopls/toolchain/clang"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
	"loopls/toolchain/process"
)

// A Command says how to compile one file for one target.
type Command struct {
	File       string
	Dir        string // Where the compiler runs. It exists.
	Root       string // The project's root.
	Origin     string // Where the flags came from, for a person.
	Includer   string // For a header, a source file that includes it, if one was found.
	IncludedAs string // The header's name there. It differs from File if a link leads to either.
	Spelling   string // The source as a profiled build named it, or "". See Input.
	Compiler   *Compiler
	Args       flags.Args
	Summary    flags.Summary // What Args mean. Its Level is never "-O0".
	Target     target.Target
	Triple     string
	CPU        string
	Preset     string // The target as the user named it, or "".
	Build      string // What tells this build from the file's others, or "".
	PreviewAt  string // The -O level that stands in for a build that does not optimize, or "".
	LinkTime   bool   // The build optimizes at link time, and this command does not.
	CXX        bool
	Includes   []IncludeFolder // In the order that they are searched.
	Notes      []loop.Note

	// StandsIn says that clang answers for a build whose GCC cannot, though the user did not ask for clang.
	StandsIn bool
	// A GCC's command has either a clang's that reads the same source, or the reason why not. See ForFacts.
	SourceReader   *Command
	NoSourceReader string

	Configuration verbose.Configuration // Where the compiler takes flags of its own from.

	MissingHeaders string // What to install for the target's own headers.

	resolver *Resolver
}

// Run runs the command's compiler in its folder, with exactly these arguments.
// A compile error is an exit code. A crash, a hang, a flood of output or a cancel is an error.
func (c Command) Run(ctx context.Context, args []string, stdin []byte) (process.Output, error) {
	return families[c.Compiler.Family].run(ctx, c.Compiler.Path, args, c.Dir, stdin)
}

// Preload has count compilers wait for the command's next runs, in place of any others.
// They use no CPU, and end with ctx or after some minutes. A GCC starts fast enough without.
func (c Command) Preload(ctx context.Context, count int) {
	if c.Compiler.Family != flags.Clang {
		return
	}
	clang.Preload(ctx, c.Compiler.Path, c.Dir, count)
}

// With returns the command with more flags, which must be on the allow-list and known to the compiler.
func (c Command) With(words ...string) (Command, error) {
	more, dropped := c.Args.Dialect().Parse(words, c.Dir)
	if len(dropped) > 0 {
		return Command{}, fmt.Errorf("loopls does not pass %s to the compiler", strings.Join(dropped, ", "))
	}
	c.Args = c.Args.Then(more)
	setup, err := c.resolver.setup(context.Background(), c.Compiler, c.Args)
	if err != nil {
		return Command{}, err
	}
	if err = c.adopt(setup); err == nil && c.SourceReader != nil {
		c.readWith(context.Background(), c.SourceReader.Compiler)
	}
	return c, err
}

// adopt takes over what the compiler made of the arguments.
func (c *Command) adopt(s verbose.Setup) error {
	if len(s.Errors) > 0 {
		return fmt.Errorf("%s rejects the flags (%s): %s", c.Compiler.Name, c.Origin, s.Errors[0])
	}
	c.Triple, c.Target, c.Configuration = s.Triple, target.OfCPU(s.Triple, s.CPU), s.Configuration
	c.Summary, c.Includes = c.Args.Summary(c.Target), c.searchOrder(s)
	c.CPU = cmp.Or(s.CPU, "generic")
	// On Arm and RISC-V the features are in -march, and the CPU is only "generic".
	if strings.HasPrefix(c.CPU, "generic") {
		c.CPU = cmp.Or(c.Args.LastOf("-march=").Value, c.CPU)
	}
	return nil
}

// Flags returns the arguments for display, with paths relative to the root.
func (c Command) Flags() []string {
	shown := []string{}
	for f := range c.Args.Without(flags.Hidden, flags.Substitute, flags.Language).All() {
		if filepath.IsAbs(f.Value) {
			f.Value = c.relative(f.Value)
		}
		shown = append(shown, f.Written()...)
	}
	return shown
}

// Explain adds to a compile error the flag that is missing, or what to install when a missing header may be the target's.
func (c Command) Explain(message string) string {
	says := func(part string) bool { return strings.Contains(message, part) }
	t := c.Target
	switch {
	case slices.Contains(c.Summary.Vectorizer.Missing, t.VectorUnitFlag) && slices.ContainsFunc(t.VectorUnitErrors, says):
		return fmt.Sprintf("%s (%s is off without `%s`)", message, t.VectorUnitName, t.VectorUnitFlag)
	case c.MissingHeaders != "" && says("file not found"):
		return message + " (" + c.MissingHeaders + ")"
	}
	return message
}

func (c Command) relative(path string) string {
	return filepath.ToSlash(paths.Rebase(path, c.Root, "."))
}

func (c *Command) note(code loop.NoteCode, format string, args ...any) {
	c.Notes = append(slices.Clip(c.Notes), loop.Note{Code: code, Message: fmt.Sprintf(format, args...)})
}
