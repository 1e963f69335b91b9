package loopmeta

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A Shape says which pass made a copy's loop.
type Shape int

// The shapes of a copy.
const (
	Scalar         Shape = iota
	VectorBody           // The vectorizer's main loop. It is scalar code if it was only interleaved.
	VectorEpilogue       // Its second, narrower loop.
)

// ShapeOf tells by its name which pass made a loop.
func ShapeOf(l *ir.Loop) Shape {
	name, preheader := l.Header.Name, ""
	if marks.Unnamed(name) && l.Header.Dominator() != nil {
		preheader = l.Header.Dominator().Name // MemorySanitizer takes the names off the blocks that it splits.
	}
	switch {
	case marks.VectorBody.Starts(name), marks.VectorPreheader.Starts(preheader):
		return VectorBody
	case marks.EpilogueBody.Starts(name), marks.EpiloguePreheader.Starts(preheader):
		return VectorEpilogue
	}
	return Scalar
}

// Cloned reports whether the copy's loop was made by the pass that appends this suffix.
func (c *Descendant) Cloned(suffix marks.Suffix) bool {
	return c.Loop != nil && suffix.On(c.Loop.Header.Name)
}

// WasVectorized reports whether l is a vector loop, or the scalar loop that the vectorizer left behind it.
func WasVectorized(l *ir.Loop) bool {
	// Where hints follow the vectorizer's, clang 15 and 19 leave the mark in a loop node inside the loop's own.
	marked := slices.ContainsFunc(append(l.Metadata().Elements(), l.Metadata()), func(node ir.Node) bool {
		_, ok := node.Property(marks.IsVectorized)
		return ok
	})
	// The vectorizer takes its hints off. Where one is left, the front end set the mark, for `vectorize(disable)`.
	_, hinted := l.Metadata().Property(marks.VectorizeWidth)
	return marked && !hinted
}

// followsUnrolled reports a vector loop that was made from the unroller's remainder, which only clang 15 makes so early.
func followsUnrolled(l *ir.Loop) bool {
	b := l.Header.Dominator()
	for b != nil && marks.VectorBlock.Starts(b.Name) {
		b = b.Dominator()
	}
	if b == nil {
		return false
	}
	leavesUnrolled := marks.UnrollExit.Ends(b.Name) && !marks.MiddleBlock.Starts(b.Name)
	entersEpilogue := marks.UnrollEpilogue.On(b.Name) && marks.Preheader.On(b.Name)
	return leavesUnrolled || entersEpilogue
}

// nearbyBlocks bounds the checks and preheaders that lie between the loops made from one.
const nearbyBlocks = 12

// loopsAfter returns the loops that control can enter soon after it leaves l, nearest first.
func loopsAfter(l *ir.Loop) []*ir.Loop {
	var found []*ir.Loop
	seen := map[*ir.Block]bool{}
	front := l.Exiting()
	for range nearbyBlocks {
		var next []*ir.Block
		for _, b := range front {
			for _, succ := range b.Succs {
				switch {
				case seen[succ] || l.Contains(succ):
				case succ.Loop == l.Parent && (l.Parent == nil || succ != l.Parent.Header):
					next = append(next, succ)
				case succ.Loop != nil && succ.Loop.Parent == l.Parent:
					found = append(found, succ.Loop)
				}
				seen[succ] = true
			}
		}
		front = next
	}
	return found
}

func (t *tracer) assignRoles() {
	bySite := map[Site][]*Descendant{}
	for _, l := range t.function.Loops {
		c := t.copies[l]
		c.Shape, c.Role = ShapeOf(l), loop.Main
		switch {
		case marks.UnrollRemainder(l.Header.Name) || c.Shape == VectorEpilogue:
			c.Role = loop.Remainder
		case c.Shape == VectorBody && len(bySite[c.Site]) > 0 && followsUnrolled(l):
			c.Role = loop.Remainder
		case c.Cloned(marks.VersionedOff), c.isScalarVersion():
			c.Role = loop.Fallback
		case c.Shape == Scalar && WasVectorized(l):
			c.Role = loop.Remainder
		case l.Parent != nil:
			c.Role = t.copies[l.Parent].Role
		}
		bySite[c.Site] = append(bySite[c.Site], c)
	}
	for _, l := range t.function.Loops {
		if c := t.copies[l]; c.Role == loop.Main {
			t.adoptFollowers(c, c)
		}
	}
	for _, l := range t.function.Loops {
		if c := t.copies[l]; c.Role != loop.Main && c.Main == nil {
			adoptStray(c, bySite[c.Site])
		}
	}
}

// adoptFollowers ties to main the remainders that run after from.
func (t *tracer) adoptFollowers(main, from *Descendant) {
	for _, l := range loopsAfter(from.Loop) {
		if c := t.copies[l]; c.Site == main.Site && c.Role == loop.Remainder && c.Main == nil {
			c.Main = main
			t.adoptFollowers(main, c)
		}
	}
}

// adoptStray ties a copy that no main loop runs into to the nearest one. If that is a
// vector loop, then it leaves nothing over, and the copy is only there for a failed check.
func adoptStray(c *Descendant, siblings []*Descendant) {
	vectorized := c.Shape != Scalar || WasVectorized(c.Loop)
	for _, l := range loopsAfter(c.Loop) {
		// A prologue runs before the loop that it belongs to.
		if i := slices.IndexFunc(siblings, func(s *Descendant) bool { return s.Loop == l }); i >= 0 && c.Cloned(marks.UnrollPrologue) {
			if c.Main = siblings[i]; c.Main.Role != loop.Main {
				c.Main = c.Main.Main
			}
			return
		}
	}
	distance := func(s *Descendant) int { d := s.Loop.Header.Index - c.Loop.Header.Index; return max(d, -d) }
	for _, s := range siblings {
		if s.Role == loop.Main && (!vectorized || s.Shape == VectorBody) && (c.Main == nil || distance(s) < distance(c.Main)) {
			c.Main = s
		}
	}
	if c.Main != nil && c.Main.Shape == VectorBody && c.Shape == Scalar {
		c.Role = loop.Fallback
	}
}
