// Package recorded loads small programs with what clang made of them, for tests that
// run in milliseconds. tools/scripts/record-ir.sh writes them into testdata/recorded.
package recorded

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"loopls/internal/testkit"
	"loopls/llvm/ir"
	"loopls/remarks"
)

// dir is where the recordings say that they were compiled.
const dir = "/recorded"

// A Program is one recorded compile.
type Program struct {
	Path               string // As the IR names the source.
	Text               []byte
	Lowered, Optimized *ir.Module
	Record             []remarks.Remark
}

// Load reads the recording of NAME.c.
func Load(t testing.TB, name string) Program {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(suffix string) []byte {
		data, err := os.ReadFile(filepath.Join(testkit.Root(t), "testdata", "recorded", name+suffix))
		check(err)
		return data
	}
	parse := func(suffix string) *ir.Module {
		module, err := ir.Parse(string(read(suffix)))
		check(err)
		return module
	}
	p := Program{Path: filepath.Join(dir, name+".c"), Text: read(".c"), Lowered: parse(".lowered.ll"), Optimized: parse(".optimized.ll")}
	for remark, err := range remarks.Read(bytes.NewReader(read(".yaml")), dir, nil) {
		check(err)
		p.Record = append(p.Record, remark)
	}
	return p
}
