package test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"loopls/internal/testkit"
)

// gccs are the GCCs that cases may name: Debian's, and conda-forge's.
var gccs = []string{"gcc-12", "gcc-16"}

func familyOf(compiler string) string {
	family, _, _ := strings.Cut(filepath.Base(compiler), "-")
	return family
}

// condaGCCs holds, by name, a function that installs a GCC once and returns its path.
var condaGCCs sync.Map

// programOf returns the program that a case means by a compiler's name. It installs conda-forge's GCC if need be.
func programOf(t *testing.T, compiler string) string {
	t.Helper()
	version, isGCC := strings.CutPrefix(compiler, "gcc-")
	if !isGCC || compiler == gccs[0] {
		return compiler
	}
	script := filepath.Join(testkit.Root(t), "tools", "scripts", "with-conda.sh")
	install, _ := condaGCCs.LoadOrStore(compiler, sync.OnceValues(
		exec.Command(script, "gxx_impl_linux-64="+version, "--", "sh", "-c", "command -v x86_64-conda-linux-gnu-gcc").Output))
	path, err := install.(func() ([]byte, error))()
	switch {
	case err != nil:
		t.Fatalf("cannot install %s: %v", compiler, err)
	case len(path) == 0: // In CI, the script fails instead.
		t.Skipf("%s needs micromamba", compiler)
	}
	return strings.TrimSpace(string(path))
}
