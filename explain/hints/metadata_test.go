package hints_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/explain/hints"
	"loopls/frontend"
	"loopls/internal/recorded"
	"loopls/internal/testkit"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
)

// withBareSwitches returns a recording's lowered IR as LLVM after 23 writes it.
func withBareSwitches(t *testing.T, name string) *ir.Module {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testkit.Root(t), "testdata", "recorded", name+".lowered.ll"))
	if err != nil {
		t.Fatal(err)
	}
	module, err := ir.Parse(strings.NewReplacer(`.enable", i1 true}`, `.enable"}`, `.enable", i1 false}`, `.disable"}`).Replace(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestSwitchesWithoutAnOperand(t *testing.T) {
	p := recorded.Load(t, "switches")
	file, loops := frontend.Parse(p.Path, p.Text, false), loopmeta.Find(withBareSwitches(t, "switches"))
	scalable := loop.Apply(loop.Vectorized{Width: 4, Interleave: 1, Scalable: true})
	for _, c := range []struct {
		line     int
		result   loop.Result
		option   int
		status   loop.HintStatus
		metadata string
	}{
		{3, scalable, 0, loop.Honored, "llvm.loop.vectorize.scalable.enable"},
		{3, vectors(4), 0, loop.Ignored, "llvm.loop.vectorize.scalable.enable"},
		{7, vectors(4), 0, loop.Honored, "llvm.loop.vectorize.scalable.disable"},
		{7, vectors(4), 1, loop.Honored, "llvm.loop.vectorize.predicate.disable"},
		{11, vectors(4), 0, loop.Honored, "llvm.loop.distribute.disable"},
	} {
		start := loop.Position{File: p.Path, Line: c.line, Column: 3}
		pragma := file.PragmasOn(file.Offset(start))[0]
		found, _ := hints.Audit(hints.Subject{
			Loop:    loop.Loop{Position: start, Copies: []loop.Copy{copyWith("f", c.result)}},
			Source:  loops.At(start),
			Pragmas: []hints.Pragma{{Pragma: pragma, Places: make([]loop.Position, len(pragma.Options))}},
		})
		if got := found[c.option]; got.Status != c.status || !slices.Contains(got.Metadata, c.metadata) {
			t.Errorf("line %d: got %+v, want %s through %s", c.line, got, c.status, c.metadata)
		}
	}
}
