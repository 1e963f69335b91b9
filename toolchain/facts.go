package toolchain

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"loopls/machine/target"
	"loopls/toolchain/flags"
)

// ForFacts returns a clang command for the same file, flags and target. Names, trip counts and dependences are facts about
// the source, which clang's front end gives whichever compiler answers. The error says why there is no such command.
func (c Command) ForFacts() (Command, error) {
	switch {
	case c.Compiler.Family == flags.Clang:
		return c, nil
	case c.SourceReader == nil:
		return Command{}, errors.New(c.NoSourceReader)
	}
	reader := *c.SourceReader
	reader.File, reader.Dir = c.File, c.Dir
	return reader, nil
}

// readWith sets up clang to read the source as the command's GCC does.
func (c *Command) readWith(ctx context.Context, clang *Compiler) {
	words := c.readerWords()
	if !sameSystem(c.Triple, clang.defaultTriple) {
		words = slices.Insert(words, 0, "--target="+strings.Replace(c.Triple, "riscv-", "riscv32-", 1))
	}
	if triple := flags.UnknownTarget(words); triple != "" {
		c.SourceReader, c.NoSourceReader = nil, "loopls does not run clang for "+triple
		return
	}
	args, _ := flags.Parse(words, c.Dir)

	var failure error
	// A CPU that only GCC knows changes little in the meaning of the source.
	for _, args := range []flags.Args{args, args.Without(flags.Machine)} {
		reader := *c
		reader.Compiler, reader.Args, reader.Notes, reader.SourceReader = clang, args, nil, nil
		_, err := reader.settle(ctx)
		if failure = cmp.Or(failure, err); err == nil {
			c.SourceReader, c.NoSourceReader = &reader, ""
			return
		}
	}
	c.SourceReader, c.NoSourceReader = nil, failure.Error()
}

// readerWords returns a GCC's flags as clang is given them, without the target.
func (c *Command) readerWords() []string {
	words := slices.Clone(gccLeniency)
	for f := range c.Args.Without(flags.Triple, flags.Input, flags.Hidden).All() {
		words = append(words, f.Written()...)
	}
	return words
}

// sameSystem reports whether two triples differ at most in their vendor, as x86_64-conda-linux-gnu and x86_64-pc-linux-gnu do.
func sameSystem(a, b string) bool {
	_, abiOfA, aIsLinux := strings.Cut(a, "-linux")
	_, abiOfB, bIsLinux := strings.Cut(b, "-linux")
	return a == b || aIsLinux && bIsLinux && cmp.Or(abiOfA, "-gnu") == cmp.Or(abiOfB, "-gnu") && target.Of(a).Name == target.Of(b).Name
}
