package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
)

// Settings are the user's own choices. Nothing in them comes from a checkout.
type Settings struct {
	// Clang and GCC are names on PATH or paths. With neither, the build's compiler answers, or else the newest clang.
	// With both, GCC answers; see EachCompiler.
	Clang, GCC       string
	Flags            []string // If not nil, they replace the database.
	CompileCommands  string   // A database, or the folder that holds it.
	AllowedCompilers []string // Compilers outside PATH that a database may name: paths, folders or patterns.
	Workspace        string   // The untrusted folder that is open, if any. Relative settings start there.
}

// EachCompiler returns settings for each compiler whose answers are asked for: two if both are named, else one.
func (s Settings) EachCompiler() []Settings {
	if s.GCC == "" || s.Clang == "" {
		return []Settings{s}
	}
	onlyClang := s
	onlyClang.GCC = ""
	return []Settings{s, onlyClang}
}

// A Resolver works out compile commands. It keeps databases and what compilers
// said of themselves until they change. The zero value works, concurrently too.
type Resolver struct {
	CacheDir string // Where compilers' answers are kept between runs; "" keeps them in memory only.
	// FunctionsWithLoops, if set, names those of a header, which is then compiled through a source that calls them.
	FunctionsWithLoops func(header string, text []byte) []string

	commands compdb.Finder
	answers  sync.Map // Of *answer, by question.
}

func (r *Resolver) options(s Settings) compdb.Options {
	return compdb.Options{Flags: s.Flags, Database: s.CompileCommands, Workspace: s.Workspace, FunctionsWithLoops: r.FunctionsWithLoops}
}

// Files lists the source files under folder: those of its compile database or, without one, all of them.
func (r *Resolver) Files(folder string, s Settings) ([]string, error) {
	return r.commands.Files(folder, r.options(s))
}

// Resolve returns the command that analyzes the first build of file for preset: "", a preset's name or a triple.
func (r *Resolver) Resolve(ctx context.Context, file, preset string, s Settings) (Command, error) {
	return r.ResolveBuild(ctx, file, preset, Build{}, s)
}

// ResolveBuild is Resolve for any of the file's [Resolver.Builds].
func (r *Resolver) ResolveBuild(ctx context.Context, file, preset string, which Build, s Settings) (Command, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return Command{}, err
	}
	// The driver hands the bare name to the front end, which would take it for a response file.
	if strings.HasPrefix(filepath.Base(file), "@") {
		return Command{}, fmt.Errorf("%s: a compiler cannot safely compile a file whose name starts with @; rename it", file)
	}
	builds, err := r.find(ctx, file, preset, s)
	if err != nil {
		return Command{}, err
	}
	if which.Number >= len(builds) {
		return Command{}, fmt.Errorf("the compile commands of %s changed during the analysis; try again", file)
	}
	build := builds[which.Number]
	c := Command{File: file, Build: build.Label, Dir: build.Dir, Root: build.Root, Preset: preset, resolver: r}
	c.setOrigin(build)
	if !paths.Exists(c.Dir) {
		c.Dir = c.Root
	}

	likely, err := c.likelyArgs(build, s)
	if err != nil {
		return Command{}, err
	}
	search := compilerSearch{r, newCheckout(s.Workspace, c.Root, filepath.Dir(file)), likely, wantedTarget(preset, build), build.Driver.CXX}
	chosen, err := search.pick(ctx, build, s)
	if err != nil {
		return Command{}, cmp.Or(ctx.Err(), err)
	}
	if err := checkTarget(build, chosen); err != nil && preset == "" {
		return Command{}, err
	}
	if chosen.ignores, err = r.ignoredInMicrosoftMode(ctx, chosen.compiler, build); err != nil {
		return Command{}, err
	}
	dropped, err := c.translate(build, chosen, s)
	if err != nil {
		return Command{}, err
	}
	rejected, err := c.settle(ctx)
	if err != nil {
		return Command{}, err
	}
	if dropped = append(dropped, rejected...); len(dropped) > 0 {
		c.note(loop.FlagsDropped, "analyzed without these flags, which %s does not take or loopls does not pass on: %s",
			c.Compiler.Name, strings.Join(lists.Distinct(dropped), ", "))
	}
	if family := families[c.Compiler.Family]; c.Compiler.Major > family.newestTested {
		c.note(loop.UntestedCompiler, "%s is newer than any that this loopls was tested with (%d to %d), so some of its output may be misread",
			c.Compiler.Name, family.oldest, family.newestTested)
	}
	c.spellForProfile(build)
	if c.Compiler.Family == flags.GCC {
		search.likely, _ = flags.Parse(c.readerWords(), c.Dir)
		if reader, err := search.sourceReader(ctx, s); err != nil {
			c.NoSourceReader = err.Error()
		} else {
			c.Compiler.MCA = reader.MCA
			c.readWith(ctx, reader)
		}
	}
	return c, ctx.Err()
}

// wantedTarget returns the preset, or else the triple that a clang's flags ask for, or "".
func wantedTarget(preset string, build compdb.Command) string {
	args, _ := flags.Parse(build.Words, build.Dir)
	return cmp.Or(preset, args.Triple())
}

// likelyArgs guesses the arguments before the compiler is known, by taking it for one that compiles for this machine.
// A wrong guess costs only one more question to the compiler.
func (c Command) likelyArgs(build compdb.Command, s Settings) (flags.Args, error) {
	_, err := c.translate(build, choice{compiler: &Compiler{Family: flags.Clang, defaultTriple: strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1)}}, s)
	return c.Args, err
}

// setOrigin says where the flags come from.
func (c *Command) setOrigin(build compdb.Command) {
	c.Origin = cmp.Or(c.relative(build.ReadFrom), "your flags")
	if build.IncludedAs != "" {
		c.Includer, c.IncludedAs = paths.SpelledUnder(c.Root, build.WrittenFor), paths.SpelledUnder(c.Root, build.IncludedAs)
	}
	switch other := c.relative(build.WrittenFor); {
	case build.Guessed && build.ReadFrom != "":
		c.note(loop.NoCompileCommand, "%s lists no file of this project, so these answers are for plain -O2; "+
			"if it was made for another copy, generate it again here", c.Origin)
		c.Origin = "the default"
	case build.Guessed:
		c.note(loop.NoCompileCommand, "no compile_commands.json or compile_flags.txt was found, so these answers are for plain -O2")
		c.Origin = "the default"
	case build.IncludedAs != "":
		c.Origin += ", for " + other + ", which includes this file"
	case build.WrittenFor != "":
		c.note(loop.NoCompileCommand, "%s has no command for this file, so it borrows the flags of %s", c.Origin, other)
		c.Origin += ", for " + other
	}
}

// settle asks the compiler about the arguments, drops and returns those that it does not know, and sees to the headers.
func (c *Command) settle(ctx context.Context) (rejected []string, err error) {
	for supplied := false; ; {
		setup, err := c.resolver.setup(ctx, c.Compiler, c.Args)
		if err != nil {
			return nil, err
		}
		if unknown := c.drop(func(f flags.Flag) bool { return c.Compiler.rejects(setup, f) }); len(unknown) > 0 {
			rejected = append(rejected, unknown...)
			continue
		}
		if err := c.adopt(setup); err != nil || supplied || !c.needsHeaders() {
			return rejected, err
		}
		c.supplyHeaders()
		supplied = true
	}
}

// rejects reports whether the driver said that it does not know f. That is never so for
// the target or its CPU, which stay errors: an answer for another machine would mislead.
func (c *Compiler) rejects(setup verbose.Setup, f flags.Flag) bool {
	if f.Class == flags.Triple || f.Name == "-march=" || f.Name == "-mcpu=" {
		return false
	}
	return slices.ContainsFunc(setup.Errors, func(message string) bool { return families[c.Family].blames(message, f) })
}
