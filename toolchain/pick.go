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
	"loopls/toolchain/internal/paths"
)

const installAdvice = "install clang and LLVM's tools (Debian, Ubuntu: `apt install clang-19 llvm-19`; Fedora: `dnf install clang llvm`; " +
	"macOS: `brew install llvm`; Windows: `winget install LLVM.LLVM`), or name one with --clang or the setting `loopls.clang`"

// ErrNoCompiler is wrapped by every error that says that no usable clang was found.
var ErrNoCompiler = errors.New("no usable clang")

// A compilerSearch looks for the compiler of one command.
type compilerSearch struct {
	resolver  *Resolver
	untrusted checkout
	likely    flags.Args // The command's arguments, as far as they are known without a compiler.
}

// pick takes the user's choice, else the build's clang if it may be run, else the newest.
// whyOther says why the build's compiler is not the one, or is "".
func (s compilerSearch) pick(ctx context.Context, build compdb.Command, settings Settings) (c *Compiler, whyOther string, err error) {
	var own string
	if build.Driver.Program != "" {
		own = s.locate(build)
		if whyOther = s.whyNot(build.Driver, own, settings); whyOther == "" {
			if c, err = s.compilerAt(ctx, own); err == nil {
				return c, "", nil
			}
			whyOther = "which loopls cannot use (" + err.Error() + ")"
		}
	}
	if c, err = s.chosen(ctx, settings); err != nil || paths.Physical(own) == paths.Physical(c.Path) {
		return c, "", err
	}
	return c, whyOther, nil
}

// locate returns the path of the build's compiler, or "" for a name that is not on PATH.
func (s compilerSearch) locate(build compdb.Command) string {
	program := build.Driver.Program
	if filepath.Base(program) != program {
		// A build cache's link stands for the next program of that name on PATH.
		if written := paths.Absolute(build.Dir, program); !compdb.IsLauncher(paths.Physical(written)) {
			return written
		}
	}
	return s.untrusted.lookPath(paths.ProgramName(program))
}

// whyNot says why the build's compiler, which is at path, is not to be run, or returns "".
func (s compilerSearch) whyNot(driver compdb.Driver, path string, settings Settings) string {
	switch {
	case !namesClang(driver.Program) && !namesClang(paths.Physical(path)):
		return "whose decisions may differ"
	case settings.Clang != "":
		return "and your settings name another clang"
	case path != "" && s.untrusted.holds(path):
		return "which is inside the project and so is never run"
	case path == "" || !s.untrusted.usable(path):
		return "which is not installed here"
	case !clang.IsDriver(path):
		return "which is not clang's own driver"
	case !allowed(path, settings.AllowedCompilers):
		return "which is outside PATH and the system folders; " +
			"to use it, pass it to --clang or add it to `loopls.allowedCompilers` in your user settings"
	}
	return ""
}

func namesClang(path string) bool { return strings.Contains(filepath.Base(path), "clang") }

// chosen returns the clang that the user's settings name, or else the newest one installed.
func (s compilerSearch) chosen(ctx context.Context, settings Settings) (*Compiler, error) {
	name := settings.Clang
	switch {
	case name == "":
		return s.newest(ctx)
	case filepath.Base(name) == name:
		if path := s.untrusted.lookPath(name); path != "" {
			return s.compilerAt(ctx, path)
		}
		return nil, fmt.Errorf("%w: %s is not on PATH; %s", ErrNoCompiler, name, installAdvice)
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	// An editor's settings may come from the workspace itself.
	if newCheckout(settings.Workspace).holds(path) {
		return nil, fmt.Errorf("%w: %s is inside the project, and loopls runs no program from there; move it elsewhere", ErrNoCompiler, path)
	}
	return s.compilerAt(ctx, path)
}

// newestNamed is the highest N that is tried as clang-N. Asking for each name costs less than listing /usr/bin.
const newestNamed = 32

func (s compilerSearch) newest(ctx context.Context) (*Compiler, error) {
	var best *Compiler
	failure := fmt.Errorf("%w: none was found; %s", ErrNoCompiler, installAdvice)
	consider := func(name string) {
		path := s.untrusted.lookPath(name)
		if path == "" {
			return
		}
		if found, err := s.compilerAt(ctx, path); err != nil {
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
