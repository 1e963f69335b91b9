package toolchain

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
)

// A driver is the compiler that a compile command names, as far as its name tells.
type driver struct {
	program  string
	triple   string
	gcc, cxx bool
}

var driverName = regexp.MustCompile(`^(?:(.*)-)?(clang|gcc|cc|g|c)(\+\+)?(?:-?[\d.]+)?(?:-posix|-win32)?$`)

func readDriver(program string) driver {
	d := driver{program: program}
	if name := driverName.FindStringSubmatch(programName(program)); name != nil {
		// Plain cc is whichever compiler the system links it to.
		d.cxx, d.gcc = name[3] != "", name[2] != "clang"
		// GCC's "riscv" stands for both widths, as clang's riscv32 does once -march is given.
		if triple := strings.Replace(name[1], "riscv-", "riscv32-", 1); family(triple) != "" {
			d.triple = triple
		}
	}
	return d
}

// lenient keeps as warnings what GCC accepts and clang refuses by default.
var lenient = strings.Fields(`-Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion
	-Wno-error=incompatible-function-pointer-types -Wno-error=incompatible-pointer-types -Wno-error=return-type
	-Wno-error=c++11-narrowing -Wno-error=register -Wno-error=reserved-user-defined-literal`)

func (d driver) impliedFlags() (words []string) {
	if d.triple != "" {
		words = append(words, "--target="+d.triple)
	}
	if d.gcc {
		words = append(words, lenient...)
	}
	return words
}

// pickCompiler takes the user's choice, else the build's clang if it may be run, else the newest.
// It returns why the build's compiler is not the one, or "".
func (c *Command) pickCompiler(ctx context.Context, draft Command, d driver, dir string, s Settings) (why string, err error) {
	untrusted := newCheckout(s.Workspace, c.Root, filepath.Dir(c.File))
	f := finder{untrusted, draft}
	path := untrusted.lookPath(programName(d.program))
	if filepath.Base(d.program) != d.program {
		// A build cache's link stands for the next program of that name on PATH.
		if written := absolute(dir, d.program); !wrappers[programName(physical(written))] {
			path = written
		}
	}
	isClang := strings.Contains(programName(d.program), "clang") || strings.Contains(programName(physical(path)), "clang")

	switch {
	case d.program == "":
	case !isClang:
		why = "whose decisions may differ"
	case s.Clang != "":
		why = "and your settings name another clang"
	case path != "" && untrusted.holds(path):
		why = "which is inside the project and so is never run"
	case path == "" || !untrusted.usable(path):
		why = "which is not installed here"
	case !isClangDriver(programName(physical(path))):
		why = "which is not clang's own driver"
	case !allowed(path, s.AllowedCompilers):
		why = "which is outside PATH and the system folders; to use it, pass it to --clang or add it to `loopls.allowedCompilers` in your user settings"
	default:
		if c.Compiler, err = f.compilerAt(ctx, path); err == nil {
			return "", nil
		}
		why = "which loopls cannot use (" + err.Error() + ")"
	}
	if c.Compiler, err = f.chosenCompiler(ctx, s); err != nil || physical(path) == physical(c.Compiler.Path) {
		return "", err
	}
	return why, nil
}

// noteOther says whose answers these are. It names the target, since a compiler's name may not tell us its own.
func (c *Command) noteOther(d driver, why string) {
	c.note(loop.OtherCompiler, "these answers are %s's, for %s: the build uses %s, %s",
		c.Compiler.Name, cmp.Or(c.Preset, c.Args.triple(), c.Compiler.defaultTriple), c.relative(d.program), why)
}

// isClangDriver tells the compiler from other programs with clang in their names.
var isClangDriver = regexp.MustCompile(`^([\w.-]+-)?clang(\+\+)?(-?[\d.]+)?$`).MatchString

// allowed reports whether a compile command may choose the program at path.
func allowed(path string, patterns []string) bool {
	folder := physical(filepath.Dir(path))
	if withinAny(folder, systemFolders()) || slices.ContainsFunc(searchPath(), func(entry string) bool { return physical(entry) == folder }) {
		return true
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, path)
		return filepath.IsAbs(pattern) && (matched || within(physical(path), physical(pattern)))
	})
}
