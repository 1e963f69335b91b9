package toolchain

import (
	"path/filepath"
	"testing"
)

func TestVendoredTemplatesAreALibrarys(t *testing.T) {
	root := project(t, map[string]string{"src/a.cpp": sum, "src/a.c": sum, "vendor/lib/b.cpp": sum})
	for _, test := range []struct {
		file, header string
		want         bool
	}{
		{"src/a.cpp", "vendor/lib/b.h", true},
		{"src/a.cpp", "include/Eigen/src/Core/Dot.h", true},
		{"src/a.cpp", "include/own.h", false},
		{"src/a.c", "vendor/lib/b.h", false},
		{"vendor/lib/b.cpp", "vendor/lib/b.h", false},
	} {
		c := resolve(t, filepath.Join(root, test.file), "", Settings{Workspace: root, Flags: []string{"-O2"}})
		if header := filepath.Join(root, test.header); c.SystemHeader(header) != test.want || c.Installed(header) {
			t.Errorf("%+v does not hold, or the header is not watched", test)
		}
	}
}
