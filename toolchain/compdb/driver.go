package compdb

import (
	"regexp"
	"strings"

	"loopls/machine/target"
	"loopls/toolchain/internal/paths"
)

// A Driver is the compiler that a command names, as far as its name tells.
type Driver struct {
	Program  string // As it is written.
	Triple   string // The target in a cross compiler's name, or "".
	GCC, CXX bool
}

var driverName = regexp.MustCompile(`^(?:(.*)-)?(clang|gcc|cc|g|c)(\+\+)?(?:-?[\d.]+)?(?:-posix|-win32)?$`)

// ReadDriver reads a name such as aarch64-linux-gnu-g++-12.
func ReadDriver(program string) Driver {
	d := Driver{Program: program}
	name := driverName.FindStringSubmatch(paths.ProgramName(program))
	if name == nil {
		return d
	}
	// Plain cc is taken for GCC, though it is whichever compiler the system links it to.
	d.GCC, d.CXX = name[2] != "clang", name[3] != ""
	// GCC's "riscv" stands for both widths, as clang's riscv32 does once -march is given.
	if triple := strings.Replace(name[1], "riscv-", "riscv32-", 1); target.Of(triple).Known() {
		d.Triple = triple
	}
	return d
}
