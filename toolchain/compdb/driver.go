package compdb

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"loopls/machine/target"
	"loopls/toolchain/internal/paths"
)

// A Driver is the compiler that a command names, as far as its name tells.
type Driver struct {
	Program   string // As it is written.
	Triple    string // The target in a cross compiler's name, or "". It may be one that loopls does not know.
	GCC, CXX  bool
	Microsoft bool // It takes the flags of cl.
	Strange   bool // Its name does not tell what it compiles for.
}

var (
	driverName  = regexp.MustCompile(`^(?:(.*)-)?(clang(?:\+\+)?|g?cc|[gc]\+\+)(?:-?[\d.]+)?(?:-posix|-win32|-mp-[\d.]+)?$`)
	isMicrosoft = regexp.MustCompile(`(?i)(^|[/\\])(cl|clang-cl(-[\d.]+)?)(\.exe)?$`).MatchString
	// isNative matches other compilers, and wrappers, that build for the machine that they run on.
	isNative = regexp.MustCompile(`^(icp?[cx]|c[89]9|CC|tcc|nvc(\+\+)?|amdclang(\+\+)?|(mpi|h5p?)(cc|CC|cxx|c\+\+)|(afl|hfuzz|musl|llvm)-.*|clazy)$`).MatchString
)

// microsoftFolders are those in which Visual Studio keeps the cl for each architecture.
var microsoftFolders = map[string]string{"x86": "i386", "x64": "x86_64", "arm64": "aarch64"}

// ReadDriver reads a name such as aarch64-linux-gnu-g++-12.
func ReadDriver(program string) Driver {
	d := Driver{Program: program, Microsoft: isMicrosoft(program)}
	name := paths.ProgramName(program)
	parts := driverName.FindStringSubmatch(name)
	switch {
	case d.Microsoft:
		folder := path.Base(path.Dir(strings.ReplaceAll(program, `\`, "/")))
		if architecture := microsoftFolders[strings.ToLower(folder)]; architecture != "" && !strings.Contains(name, "clang") {
			d.Triple = architecture + "-pc-windows-msvc"
		}
		return d
	case parts == nil:
		d.Strange = program != "" && !isNative(name)
		return d
	}
	// Plain cc is taken for GCC, though it is whichever compiler the system links it to.
	d.GCC, d.CXX = !strings.HasPrefix(parts[2], "clang"), strings.HasSuffix(parts[2], "++")
	// GCC's "riscv" stands for both widths, as clang's riscv32 does once -march is given.
	switch prefix := strings.Replace(parts[1], "riscv-", "riscv32-", 1); {
	case prefix == "" || isNative(name):
	case target.Of(prefix).Known() || strings.Contains(prefix, "-"):
		d.Triple = prefix
	default:
		d.Strange = true
	}
	return d
}

// inMode applies the option by which clang takes the part of another of its names.
func (d Driver) inMode(words []string) Driver {
	d.Microsoft = d.Microsoft || slices.Contains(words, "--driver-mode=cl")
	d.CXX = d.CXX || slices.Contains(words, "--driver-mode=g++")
	return d
}
