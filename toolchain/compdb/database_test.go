package compdb

import (
	"path/filepath"
	"strings"
	"testing"
)

// The tests of package toolchain cover whole projects, since they can compile what is found.

func FuzzDatabase(f *testing.F) {
	f.Add(`[{"file": "a.c", "command": "env A=1 ccache gcc -O2"}, {"file": "a.c", "command": "cd x && cl /O2 -include-pch a.c.pch"}]`)
	f.Add(`[{"file": "a.c", "arguments": ["cc", 1]}`)
	f.Fuzz(func(t *testing.T, text string) {
		const path = "/nowhere/db.json"
		db, err := parseDatabase(path, []byte(text))
		if err != nil {
			if !strings.Contains(err.Error(), path) {
				t.Errorf("%q does not name the database", err)
			}
			return
		}
		for _, e := range db.entries {
			if !filepath.IsAbs(e.File) {
				t.Errorf("%q is not absolute", e.File)
			}
			if c, err := db.command(e); err == nil && !filepath.IsAbs(c.Dir) {
				t.Errorf("%q is not absolute", c.Dir)
			}
		}
	})
}
