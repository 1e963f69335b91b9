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

var condaGCC struct {
	sync.Once
	path []byte
	err  error
}

// programOf returns the program that a case means by a compiler's name. It installs conda-forge's GCC if need be.
func programOf(t *testing.T, compiler string) string {
	t.Helper()
	if compiler != gccs[1] {
		return compiler
	}
	script := filepath.Join(testkit.Root(t), "tools", "scripts", "with-conda.sh")
	condaGCC.Do(func() {
		condaGCC.path, condaGCC.err = exec.Command(script, "gxx_impl_linux-64=16", "--", "sh", "-c", "command -v x86_64-conda-linux-gnu-gcc").Output()
	})
	switch {
	case condaGCC.err != nil:
		t.Fatalf("cannot install %s: %v", compiler, condaGCC.err)
	case len(condaGCC.path) == 0: // In CI, the script fails instead.
		t.Skipf("%s needs micromamba", compiler)
	}
	return strings.TrimSpace(string(condaGCC.path))
}
