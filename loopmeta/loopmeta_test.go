package loopmeta_test

import (
	"fmt"
	"slices"
	"testing"

	"loopls/internal/recorded"
	"loopls/loop"
	"loopls/loopmeta"
)

func TestFindsEachSourceLoop(t *testing.T) {
	var got []string
	for _, s := range loopmeta.Find(recorded.Load(t, "copies").Lowered).All {
		got = append(got, fmt.Sprintf("%s %d:%d goto=%v", s.Function.Name, s.Start.Line, s.Start.Column, s.Kind == loopmeta.Goto))
	}
	want := []string{
		"scale 2:3 goto=false", "chain 8:3 goto=false", "clear 12:3 goto=false", "again 17:1 goto=true",
		"twins 23:21 goto=false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestNestingAndPositions(t *testing.T) {
	p := recorded.Load(t, "nest")
	sources := loopmeta.Find(p.Lowered)
	outer, inner := sources.All[0], sources.All[1]
	if inner.Parent != outer || inner.Depth() != 1 || outer.Depth() != 0 {
		t.Errorf("the depths are %d and %d", outer.Depth(), inner.Depth())
	}
	for at, want := range map[[2]int]*loopmeta.Source{{3, 3}: outer, {3, 20}: outer, {4, 33}: inner, {2, 1}: nil} {
		if got := sources.At(loop.Position{File: p.Path, Line: at[0], Column: loop.ByteColumn(at[1])}); got != want {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestTracesEachDescendant(t *testing.T) {
	p := recorded.Load(t, "copies")
	lineage := loopmeta.Trace(loopmeta.Find(p.Lowered), p.Optimized)
	want := [][]string{
		{"scale_some: main vector loop", "scale_some: remainder loop", "scale_three: main code"},
		{"chain: remainder loop", "chain: main loop"}, // A prologue.
		{"clear: main code"},
		{"again: main loop"},
		{"twins: main loop", "twins: main loop"},
	}
	for i, s := range lineage.All {
		var got []string
		for _, d := range lineage.Descendants[s] {
			got = append(got, describe(d))
			if d.Role == loop.Remainder && (d.Main == nil || d.Main.Site != d.Site || d.Main.Role != loop.Main) {
				t.Errorf("%s follows %+v", describe(d), d.Main)
			}
		}
		if !slices.Equal(got, want[i]) {
			t.Errorf("line %d: got %q, want %q", s.Start.Line, got, want[i])
		}
	}
	if twins := lineage.All[4]; twins.Written != 2 {
		t.Errorf("the two loops of one macro are a group of %d", twins.Written)
	}
}

func describe(d *loopmeta.Descendant) string {
	kind := "loop"
	if d.Loop == nil {
		kind = "code"
	} else if d.Shape == loopmeta.VectorBody {
		kind = "vector loop"
	}
	return fmt.Sprintf("%s: %s %s", d.Function.Name, d.Role, kind)
}

func TestCloneSharesNoDescendant(t *testing.T) {
	p := recorded.Load(t, "copies")
	lineage := loopmeta.Trace(loopmeta.Find(p.Lowered), p.Optimized)
	original, cloned := lineage.Descendants[lineage.All[0]], lineage.Clone().Descendants[lineage.All[0]]
	if cloned[0] == original[0] || cloned[0].Loop != original[0].Loop || cloned[1].Main != cloned[0] {
		t.Errorf("%+v was cloned as %+v", original, cloned)
	}
}
