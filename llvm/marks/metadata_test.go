package marks_test

import (
	"testing"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

func TestBothSpellingsOfASwitch(t *testing.T) {
	for _, c := range []struct{ tuple, name, want string }{
		{`!"llvm.loop.vectorize.enable", i1 true`, marks.VectorizeEnable, "true"},
		{`!"llvm.loop.vectorize.enable", i1 false`, marks.VectorizeEnable, "false"},
		{`!"llvm.loop.vectorize.enable"`, marks.VectorizeEnable, "true"},
		{`!"llvm.loop.vectorize.disable"`, marks.VectorizeEnable, "false"},
		{`!"llvm.loop.vectorize.scalable.disable"`, marks.ScalableEnable, "false"},
		{`!"llvm.loop.vectorize.predicate.disable"`, marks.PredicateEnable, "false"},
		{`!"llvm.loop.distribute.disable"`, marks.DistributeEnable, "false"},
		{`!"llvm.loop.vectorize.width", i32 8`, marks.VectorizeWidth, "8"},
		{`!"llvm.loop.unroll.disable"`, marks.UnrollDisable, ""}, // It never had an operand, and keeps its name.
	} {
		module, err := ir.Parse("!0 = distinct !{!0, !1}\n!1 = !{" + c.tuple + "}\n")
		if err != nil {
			t.Fatal(err)
		}
		if got, ok := marks.Lookup(module.Node("!0"), c.name); !ok || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.tuple, got, ok, c.want)
		}
		if _, ok := marks.Lookup(module.Node("!0"), marks.UnrollEnable); ok {
			t.Errorf("%s reads as %s", c.tuple, marks.UnrollEnable)
		}
	}
}
