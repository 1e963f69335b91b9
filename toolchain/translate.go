package toolchain

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/machine/target"
	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// translate turns the build's words into safe arguments for the command's compiler and target, and returns those that it leaves out.
func (c *Command) translate(build compdb.Command, chosen choice, s Settings) (dropped []string, err error) {
	c.Compiler, c.StandsIn = chosen.compiler, chosen.standsIn
	driver, isGCC := build.Driver, c.Compiler.Family == flags.GCC
	if chosen.whyOther == "" && c.Compiler.Name != "" { // The compiler has said what it is, which counts for more than its name.
		driver.GCC = isGCC
	}
	driver.Triple = cmp.Or(driver.Triple, c.Compiler.namedTriple)
	words, untranslated := build.Words, []string(nil)
	switch {
	case driver.Microsoft:
		words, untranslated = fromMicrosoft(build, chosen)
	case !isGCC:
		words = forClang(driver, words)
	}
	c.Args, dropped = c.Compiler.dialect().Parse(words, build.Dir)
	dropped = slices.Concat(build.Ignored, untranslated, dropped)
	c.Args = spelledUnder(c.Root, c.Args)
	if driver.Program != "" && driver.GCC != isGCC {
		// Each family's profiles are in a format of its own.
		dropped = append(dropped, c.drop(func(f flags.Flag) bool { return f.Class == flags.Input })...)
	}
	triple := cmp.Or(c.Args.Triple(), c.Compiler.defaultTriple)
	if c.Preset != "" {
		if c.Args, err = retarget(c.Args, cmp.Or(flags.UnknownTarget(words), c.Args.Triple(), chosen.builtFor, triple), c.Preset, s.Flags != nil); err != nil {
			return nil, err
		}
	}
	if chosen.whyOther != "" {
		// The note names the target, since the name of the build's compiler may not have told us its own.
		c.note(loop.OtherCompiler, "these answers are %s's, for %s: the build uses %s, %s",
			c.Compiler.Name, cmp.Or(c.Preset, triple), c.relative(driver.Program), chosen.whyOther)
	}
	dropped = append(dropped, c.setLanguage(build)...)
	c.optimize()
	c.dropLTO()
	if isGCC {
		c.Args = c.Args.Without(flags.Triple).After(flags.NoPrecompiledHeaders)
	}
	return dropped, nil
}

// gccLeniency keeps as warnings what GCC accepts and clang refuses by default.
var gccLeniency = strings.Fields(`-Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion
	-Wno-error=incompatible-function-pointer-types -Wno-error=incompatible-pointer-types -Wno-error=return-type
	-Wno-error=c++11-narrowing -Wno-error=register -Wno-error=reserved-user-defined-literal`)

// forClang adds to a driver's words what clang needs in order to stand in for it.
func forClang(d compdb.Driver, given []string) (words []string) {
	if d.Triple != "" {
		words = append(words, "--target="+d.Triple)
	}
	if !d.GCC {
		return append(words, given...)
	}
	words = append(words, gccLeniency...)
	for _, word := range given {
		if word == "-funroll-all-loops" { // clang ignores it. To GCC it implies the other.
			word = "-funroll-loops"
		}
		words = append(words, word)
	}
	return words
}

// checkTarget refuses a build whose machine is not known, since the answers would be for this one.
func checkTarget(build compdb.Command, chosen choice) error {
	const advice = "name the target with --target or the setting `loopls.targets`"
	compiler, words := chosen.compiler, build.Words
	if compiler.Family == flags.Clang || chosen.whyOther != "" {
		words = forClang(build.Driver, words)
	}
	if triple := flags.UnknownTarget(words); triple != "" {
		return fmt.Errorf("the build compiles for %q, a target that loopls does not know; %s", triple, advice)
	}
	forHost := compiler.namedTriple == "" && target.Of(compiler.defaultTriple).Family == target.Of(runtime.GOARCH).Family
	if build.Driver.Strange && chosen.whyOther != "" && forHost && wantedTarget("", build) == "" {
		return fmt.Errorf("the build uses %s, and loopls cannot tell what that compiles for; %s", build.Driver.Program, advice)
	}
	return nil
}

// spelledUnder spells the project's folders as the user does, when the user or the build reached root through a link.
func spelledUnder(root string, args flags.Args) flags.Args {
	return args.Map(func(f flags.Flag) flags.Flag {
		if f.Class == flags.Preprocessor && filepath.IsAbs(f.Value) {
			f.Value = paths.SpelledUnder(root, f.Value)
		}
		return f
	})
}

// drop removes flags and returns them as text.
func (c *Command) drop(unwanted func(flags.Flag) bool) (dropped []string) {
	for f := range c.Args.All() {
		if unwanted(f) {
			dropped = append(dropped, f.String())
		}
	}
	c.Args = c.Args.Except(unwanted)
	return dropped
}

// setLanguage settles C or C++, and drops a standard of the other, as a shared compile_flags.txt may hold.
func (c *Command) setLanguage(build compdb.Command) (dropped []string) {
	isCXX := func(standard flags.Flag) bool { return strings.Contains(standard.Value, "++") }
	implied := flags.LanguageOf(c.File)
	if build.Driver.CXX || implied == "" && isCXX(c.Args.LastOf("-std=")) {
		implied = flags.CXX
	}
	language := cmp.Or(c.Args.Language(), implied, flags.LanguageOf(build.WrittenFor), flags.C)
	c.CXX = language == flags.CXX
	c.Args = c.Args.Without(flags.Language).With(flags.Flag{Class: flags.Language, Name: "-x", Value: language})
	return c.drop(func(f flags.Flag) bool { return f.Name == "-std=" && isCXX(f) != c.CXX })
}

// optimize replaces -O0, under which the compiler would decide nothing about loops.
func (c *Command) optimize() {
	given := c.Args.Last(flags.Level).Name
	if given != "" && given != "-O0" {
		return
	}
	// It goes first, because a later -O overrides -fno-vectorize and its like.
	c.PreviewAt = "-O2"
	c.Args = c.Args.Without(flags.Level).After(flags.Flag{Class: flags.Level, Name: c.PreviewAt})
	c.note(loop.UnoptimizedBuild, "the build does not optimize (%s), so this is a preview at -O2", cmp.Or(given, "no -O flag"))
}

// dropLTO removes the flags that leave the decisions on loops to the linker.
func (c *Command) dropLTO() {
	if last := c.Args.LastOf("-flto", "-flto=", "-fno-lto"); strings.HasPrefix(last.Name, "-flto") {
		c.LinkTime = true
		c.note(loop.LTOPreview, "the build decides on loops at link time (%s); "+
			"this is a preview without LTO, so calls into other files are not inlined", last)
	}
	c.Args = c.Args.Without(flags.LTO)
}
