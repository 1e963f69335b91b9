package toolchain

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"loopls/toolchain/clang"
	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
	"loopls/toolchain/gcc"
	"loopls/toolchain/internal/paths"
)

// ErrNoCompiler is wrapped by every error that says that no usable compiler was found.
var ErrNoCompiler = errors.New("no usable compiler")

// A compilerSearch looks for the compiler of one command.
type compilerSearch struct {
	resolver  *Resolver
	untrusted checkout
	likely    flags.Args // The command's arguments for clang, as far as they are known without a compiler.
	wanted    string     // The preset or triple that the user or the flags ask for, or "".
	cxx       bool       // The build runs its compiler under the name for C++.
}

// A choice is the compiler that answers.
type choice struct {
	compiler *Compiler
	whyOther string   // Why it is not the build's own, or "".
	builtFor string   // The triple of the GCC that a cross compiler replaces, or "".
	standsIn bool     // It is a clang in place of the build's GCC, and the user did not ask for that.
	ignores  []string // The options of a command for clang-cl that it passes over.
}

// pick takes the user's choice, else the build's compiler if it may be run, else the newest clang.
func (s compilerSearch) pick(ctx context.Context, build compdb.Command, settings Settings) (choice, error) {
	own, whyOther := s.locate(build), ""
	if settings.GCC != "" || settings.Clang != "" {
		found, err := s.chosen(ctx, settings)
		if err == nil && build.Driver.Program != "" && !s.isSame(ctx, found.compiler, own, settings) {
			found.whyOther = whyChosen(build.Driver, found.compiler)
		}
		return found, err
	}
	if build.Driver.Program != "" {
		var found choice
		if found, whyOther = s.own(ctx, own, settings); found.compiler != nil {
			return found, nil
		}
		if !build.Driver.GCC && !namesClang(build.Driver.Program) {
			whyOther = "whose decisions may differ"
		}
	}
	c, err := s.newest(ctx)
	switch {
	case err != nil && whyOther != "":
		return choice{}, fmt.Errorf("the build uses %s, %s; and there is %w", build.Driver.Program, whyOther, err)
	case err != nil, paths.Physical(own) == paths.Physical(c.Path):
		return choice{compiler: c}, err
	}
	return choice{compiler: c, whyOther: whyOther, standsIn: build.Driver.GCC}, nil
}

// own returns the build's compiler, which is at path, or its counterpart for the wanted target. Otherwise it says why not.
func (s compilerSearch) own(ctx context.Context, path string, settings Settings) (found choice, whyNot string) {
	if whyNot = s.whyNot(path, settings); whyNot != "" {
		return choice{}, whyNot
	}
	c, err := s.compilerAt(ctx, path, s.familyOf(ctx, path))
	switch {
	case err != nil:
		return choice{}, "which loopls cannot use (" + err.Error() + ")"
	case c.compilesFor(s.wanted):
		return choice{compiler: c}, ""
	}
	whyNot = "which compiles only for " + c.defaultTriple
	if cross := s.crossGCC(ctx, c); cross != nil {
		return choice{compiler: cross, whyOther: whyNot, builtFor: c.defaultTriple}, ""
	}
	return choice{}, whyNot
}

// isSame reports whether the user's choice is the build's compiler, which is at path. GCC's drivers for C and C++ are two programs.
func (s compilerSearch) isSame(ctx context.Context, c *Compiler, path string, settings Settings) bool {
	if paths.Physical(path) == paths.Physical(c.Path) {
		return true
	}
	if c.Family != flags.GCC || s.whyNot(path, settings) != "" {
		return false
	}
	own, err := s.compilerAt(ctx, path, flags.GCC)
	return err == nil && own.Name == c.Name && own.defaultTriple == c.defaultTriple
}

func whyChosen(driver compdb.Driver, c *Compiler) string {
	if c.Family == flags.Clang && namesClang(driver.Program) {
		return "and your settings name another clang"
	}
	return "whose decisions may differ"
}

// locate returns the path of the build's compiler, or "" for a name that is not on PATH.
func (s compilerSearch) locate(build compdb.Command) string {
	program := build.Driver.Program
	if program == "" {
		return ""
	}
	if filepath.Base(program) != program {
		// A build cache's link stands for the next program of that name on PATH.
		if written := paths.Absolute(build.Dir, program); !compdb.IsLauncher(paths.Physical(written)) {
			return written
		}
	}
	return s.untrusted.lookPath(paths.ProgramName(program))
}

// whyNot says why the build's compiler, which is at path, is not to be run, or returns "".
func (s compilerSearch) whyNot(path string, settings Settings) string {
	switch {
	case path != "" && s.untrusted.holds(path):
		return "which is inside the project and so is never run"
	case path == "" || !s.untrusted.usable(path):
		return "which is not installed here"
	case !clang.IsDriver(path) && !gcc.IsDriver(path):
		return "which is not the driver of clang or GCC"
	case !allowed(path, settings.AllowedCompilers):
		option := "--gcc"
		if clang.IsDriver(path) {
			option = "--clang"
		}
		return "which is outside PATH and the system folders; " +
			"to use it, pass it to " + option + " or add it to `loopls.allowedCompilers` in your user settings"
	}
	return ""
}

func namesClang(path string) bool { return strings.Contains(filepath.Base(path), "clang") }

// chosen returns the compiler that the user's settings name. Of two, it is the GCC.
func (s compilerSearch) chosen(ctx context.Context, settings Settings) (choice, error) {
	if settings.GCC == "" {
		c, err := s.named(ctx, settings.Clang, flags.Clang, settings)
		return choice{compiler: c}, err
	}
	c, err := s.named(ctx, settings.GCC, flags.GCC, settings)
	if err != nil || c.compilesFor(s.wanted) {
		return choice{compiler: c}, err
	}
	if cross := s.crossGCC(ctx, c); cross != nil && cross.Major == c.Major {
		return choice{compiler: cross, builtFor: c.defaultTriple}, nil
	}
	return choice{}, fmt.Errorf("%s compiles only for %s, and no GCC %d for %s is on PATH; name one with --gcc, or ask clang about this target",
		settings.GCC, c.defaultTriple, c.Major, s.wanted)
}

// sourceReader returns the clang that reads the source for a GCC.
func (s compilerSearch) sourceReader(ctx context.Context, settings Settings) (*Compiler, error) {
	if settings.Clang != "" {
		return s.named(ctx, settings.Clang, flags.Clang, settings)
	}
	return s.newest(ctx)
}

// named returns the compiler that the user gave by a name on PATH or by a path.
func (s compilerSearch) named(ctx context.Context, name string, family flags.Family, settings Settings) (*Compiler, error) {
	if filepath.Base(name) == name {
		if path := s.untrusted.lookPath(name); path != "" {
			return s.compilerAt(ctx, path, family)
		}
		return nil, fmt.Errorf("%w: %s is not on PATH; %s", ErrNoCompiler, name, families[family].installAdvice)
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	// An editor's settings may come from the workspace itself.
	if newCheckout(settings.Workspace).holds(path) {
		return nil, fmt.Errorf("%w: %s is inside the project, and loopls runs no program from there; move it elsewhere", ErrNoCompiler, path)
	}
	return s.compilerAt(ctx, path, family)
}

// crossGCC returns a GCC on PATH for the wanted target, if possible of the same version as like, or nil.
func (s compilerSearch) crossGCC(ctx context.Context, like *Compiler) *Compiler {
	triple := s.wanted
	if preset, ok := PresetNamed(s.wanted); ok {
		triple = preset.triple
	}
	for _, name := range []string{triple + "-gcc-" + strconv.Itoa(like.Major), triple + "-gcc"} {
		if path := s.untrusted.lookPath(name); path != "" {
			if c, err := s.compilerAt(ctx, path, flags.GCC); err == nil && c.compilesFor(s.wanted) {
				return c
			}
		}
	}
	return nil
}

// newestNamed is the highest N that is tried as clang-N. Asking for each name costs less than listing /usr/bin.
const newestNamed = 32

// newest returns the newest clang that is installed.
func (s compilerSearch) newest(ctx context.Context) (*Compiler, error) {
	var best *Compiler
	failure := fmt.Errorf("%w: no clang was found; %s", ErrNoCompiler, families[flags.Clang].installAdvice)
	consider := func(name string) {
		path := s.untrusted.lookPath(name)
		if path == "" {
			return
		}
		if found, err := s.compilerAt(ctx, path, flags.Clang); err != nil {
			failure = err
		} else if best == nil || found.Major > best.Major {
			best = found
		}
	}
	consider("clang")
	for major := newestNamed; major >= clang.Oldest && (best == nil || major > best.Major); major-- {
		consider("clang-" + strconv.Itoa(major))
	}
	if best == nil {
		return nil, failure
	}
	return best, nil
}
