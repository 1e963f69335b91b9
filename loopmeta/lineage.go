package loopmeta

import (
	"loopls/llvm/ir"
	"loopls/loop"
)

// A Site is one inlining of a source loop. All copies made there share it.
type Site struct {
	Source    *Source
	Function  *ir.Function // In the optimized IR. Nil if no code is left anywhere.
	InlinedAt *ir.Location // Nil in the function where the loop is written.
}

// A Descendant is what the optimizer left of a source loop at one site: a loop, or straight-line code.
// Each becomes one copy in the report.
type Descendant struct {
	Site
	Loop  *ir.Loop // Nil if it is no longer a loop.
	Role  loop.Role
	Shape Shape
	// Regenerated marks code that Polly made anew. It has no positions.
	Regenerated bool
	// Main is the copy whose leftover iterations or failed checks this one takes. It is nil for a
	// main copy, and where that copy is no longer a loop.
	Main *Descendant
	// Outside is the site's code that lies in none of its loops: all of it, if Loop is nil.
	Outside []*ir.Instruction
}

// KeepsPosition reports whether the copy's loop still has its source position in its metadata.
// Remarks on one that has not are placed at some statement before it.
func (c *Descendant) KeepsPosition() bool {
	start, _ := span(c.Loop.Metadata())
	return start != nil
}

// A Lineage holds the descendants of each source loop.
type Lineage struct {
	*Sources                              // With the loops that the optimizer made.
	Descendants map[*Source][]*Descendant // In the order of the code.
}

// Clone returns a lineage whose descendants can be changed, for a step that derives its own from this one.
func (l Lineage) Clone() Lineage {
	clones := map[*Descendant]*Descendant{}
	derived := Lineage{l.Sources, make(map[*Source][]*Descendant, len(l.Descendants))}
	for s, descendants := range l.Descendants {
		for _, d := range descendants {
			clones[d] = new(*d)
			derived.Descendants[s] = append(derived.Descendants[s], clones[d])
		}
	}
	for _, clone := range clones {
		clone.Main = clones[clone.Main]
	}
	return derived
}
