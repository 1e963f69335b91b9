package fate_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"loopls/internal/recorded"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
	"loopls/remarks"
)

// fatesByLine describes the copies of the loops on each line.
func fatesByLine(p recorded.Program) map[int][]string {
	lineage := loopmeta.Trace(loopmeta.Find(p.Lowered), p.Optimized)
	lines := map[int][]string{}
	for s, fates := range fate.Join(lineage, p.Optimized, p.Record).BySource {
		for _, c := range fates {
			text := fmt.Sprintf("%s %s", c.Symbol, c.Role)
			if c.Loop != nil {
				text += " loop"
			}
			if c.Attempt != nil {
				text += fmt.Sprintf(", width %d", c.Attempt.Width)
			}
			for _, effect := range c.Effects {
				text += ", " + describe(effect)
			}
			lines[s.Start.Line] = append(lines[s.Start.Line], text)
		}
	}
	return lines
}

func describe(effect loop.Effect) string {
	unrolled, ok := effect.(loop.Unrolled)
	switch {
	case !ok:
		return fmt.Sprintf("%s%+v", effect.Pass(), effect)
	case unrolled.Full:
		return fmt.Sprintf("unrolled %d, fully", unrolled.Factor)
	}
	return fmt.Sprintf("unrolled %d", unrolled.Factor)
}

func expect(t *testing.T, got, want map[int][]string) {
	t.Helper()
	for line, copies := range want {
		if !slices.Equal(got[line], copies) {
			t.Errorf("line %d:\ngot  %q\nwant %q", line, got[line], copies)
		}
	}
}

func TestEachRemarkGoesToItsCopy(t *testing.T) {
	expect(t, fatesByLine(recorded.Load(t, "copies")), map[int][]string{
		2: {
			"scale_some main loop, width 4", "scale_some remainder loop",
			"scale_three main, unrolled 3, fully",
		},
		8: {"chain remainder loop", "chain main loop, width 0, unrolled 4"},
		// clang also says that this one was deleted.
		12: {"clear main, idiom{Call:memset}"},
	})
}

func TestCodeWinsOverARemark(t *testing.T) {
	p := recorded.Load(t, "copies")
	// The same remark, as if it had been made of a loop that is still rolled.
	unrolled := p.Record[slices.IndexFunc(p.Record, func(r remarks.Remark) bool { return r.Name == "PartialUnrolled" })]
	unrolled.Function, unrolled.Line, unrolled.Column = "twins", 23, 21
	p.Record = append(p.Record, unrolled)
	expect(t, fatesByLine(p), map[int][]string{23: {"twins main loop, width 0", "twins main loop, width 0"}})
}

func TestOuterLoopOfAnUnrolledOneKeepsItsOwnFate(t *testing.T) {
	const unrolled = " main, unrolled 2, fully"
	expect(t, fatesByLine(recorded.Load(t, "nest")), map[int][]string{
		3: {"rows main loop, width 0"}, 4: {"rows" + unrolled},
		// Here the outer loop has the inner one's metadata.
		10: {"halve main loop, width 0"}, 12: {"halve" + unrolled},
	})
}

func TestJoinLeavesTheLineageAlone(t *testing.T) {
	p := recorded.Load(t, "nest")
	lineage := loopmeta.Trace(loopmeta.Find(p.Lowered), p.Optimized)
	before := lineage.Clone()
	fate.Join(lineage, p.Optimized, p.Record)
	if !reflect.DeepEqual(lineage.Descendants, before.Descendants) {
		t.Error("Join changed its input")
	}
}
