package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loopls/loop"
	machines "loopls/machine/target"
	"loopls/toolchain/flags"
)

// A Command says how to compile one file for one target.
type Command struct {
	File       string
	Dir        string // Where the compiler runs. It exists.
	Root       string // The project's root.
	Origin     string // Where the flags came from, for a person.
	Includer   string // For a header, a source file that includes it, if one was found.
	IncludedAs string // The header's name there. It differs from File if a link leads to either.
	Compiler   *Compiler
	Args       Args
	Summary    flags.Summary // What Args mean.
	Target     machines.Target
	Triple     string
	CPU        string
	Preset     string // The target as the user named it, or "".
	Level      string // Such as "-O2". Never "-O0".
	CXX        bool
	Includes   []IncludeFolder // In the order that they are searched.
	Notes      []loop.Note

	MissingHeaders string // What to install for the target's own headers.

	resolver *Resolver
}

// Hexagon reports whether the target is Hexagon.
func (c Command) Hexagon() bool { return family(c.Triple) == "hexagon" }

// With returns the command with more flags, which must be on the allow-list and known to the compiler.
func (c Command) With(flags ...string) (Command, error) {
	more, dropped := filter(flags, c.Dir)
	if len(dropped) > 0 {
		return Command{}, fmt.Errorf("loopls does not pass %s to the compiler", strings.Join(dropped, ", "))
	}
	c.Args = c.Args.with(more.flags...)
	s, err := c.probe(context.Background())
	if err != nil {
		return Command{}, err
	}
	return c, c.adopt(s)
}

// adopt takes over what the compiler made of the arguments.
func (c *Command) adopt(s setup) error {
	if len(s.errors) > 0 {
		return fmt.Errorf("%s rejects the flags (%s): %s", c.Compiler.Name, c.Origin, s.errors[0])
	}
	c.Triple, c.Level, c.Includes = s.triple, c.Args.last(level).name, searchOrder(c.Args, s.folders)
	c.Target = machines.Of(c.Triple)
	c.Summary = flags.Summarize(c.Args.List(), c.Target)
	c.CPU = cmp.Or(s.cpu, "generic")
	// On Arm and RISC-V the features are in -march, and the CPU is only "generic".
	if marches := c.Args.values("-march="); strings.HasPrefix(c.CPU, "generic") && len(marches) > 0 {
		c.CPU = marches[len(marches)-1]
	}
	return nil
}

// Flags returns the arguments for display, with paths relative to the root.
func (c Command) Flags() []string {
	shown := []string{}
	for _, f := range c.Args.without(plumbing, substitute, language).flags {
		if filepath.IsAbs(f.value) {
			f.value = c.relative(f.value)
		}
		if len(f.words()) > 1 {
			shown = append(shown, f.name, f.value)
		} else {
			shown = append(shown, f.String())
		}
	}
	return shown
}

func (c Command) relative(path string) string { return filepath.ToSlash(rebase(path, c.Root, ".")) }

func (c *Command) note(code loop.NoteCode, format string, args ...any) {
	c.Notes = append(slices.Clip(c.Notes), loop.Note{Code: code, Message: fmt.Sprintf(format, args...)})
}
