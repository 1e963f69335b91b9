package loopmeta

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// matchLoops finds the site of each loop. Loops whose metadata still has a
// position go first, because they rule out sites for the loops around and inside them.
func (t *tracer) matchLoops() {
	innerFirst := slices.Backward(t.function.Loops)
	for _, l := range innerFirst {
		if start, _ := span(l.Metadata()); start != nil && t.copies[l] == nil {
			sites := slices.DeleteFunc(slices.Clone(t.sitesOf(start)), func(site Site) bool {
				return site.InlinedAt != start.InlinedAt || site.Source.Start != start.Position && site.Source.directive != start.Position
			})
			t.choose(l, sites)
		}
	}
	for _, l := range innerFirst {
		if t.copies[l] == nil {
			t.choose(l, t.candidates(l))
		}
		if t.copies[l] == nil {
			t.copies[l] = &Descendant{Site: t.generated(l), Loop: l}
		}
		t.widen(t.copies[l])
	}
}

// widen moves a copy out to the site that encloses all its inner loops. When blocks
// are merged, an outer loop can be left with the metadata of one inside it.
func (t *tracer) widen(c *Descendant) {
	for _, child := range c.Loop.Children {
		inner := t.copies[child]
		around, own := t.enclosing(inner.Site), t.enclosing(c.Site)
		interchanged := slices.Contains(own, inner.Site)
		split := inner.Site == c.Site && (c.Cloned(marks.SplitOuter) || marks.PollyBlock.Starts(c.Loop.Header.Name))
		if inner.Source.Kind == Generated || c.Source.Kind == Generated || interchanged || split || slices.Contains(around, c.Site) {
			continue
		}
		if i := slices.IndexFunc(own, func(site Site) bool { return slices.Contains(around, site) }); i >= 0 && !t.takenAround(c.Loop, own[i]) {
			c.Site = own[i]
		}
	}
}

// candidates returns the sites that a loop without a position may belong to, likeliest first.
func (t *tracer) candidates(l *ir.Loop) []Site {
	// A loop with two ways back is split in two nested ones, and the outer is named so.
	if marks.SplitOuter.On(l.Header.Name) && len(l.Children) > 0 {
		if inner := t.splitFrom(l); inner != nil {
			return []Site{inner.Site}
		}
	}
	share, located := t.share(l)
	sites := t.sitesOf(backLocation(l))
	if len(sites) == 0 || share[sites[0]]*2 < located { // The branch may have been merged with another loop's.
		sites = t.holdingMost(l, share, located)
	}
	if around := t.aroundFoldedVectors(l); around != nil {
		sites = around
	}
	// Only a source loop is vectorized or unrolled, so a parent that claims the same site has its child's metadata.
	transformed := WasVectorized(l) || marks.UnrollRemainder(l.Header.Name)
	return slices.DeleteFunc(slices.Clone(sites), func(site Site) bool {
		usurped := transformed && site == sites[0] && t.copies[l.Parent] != nil && t.copies[l.Parent].Site == site && len(t.enclosing(site)) > 0
		return t.takenInside(l, site) || t.takenAround(l, site) && !usurped
	})
}

// aroundFoldedVectors returns the sites of a loop whose inner one became straight vector code, or nil.
// That code is most of the loop, and has taken the place of its branch back, but the header still makes the loop's own test.
func (t *tracer) aroundFoldedVectors(l *ir.Loop) []Site {
	test := l.Header.Terminator().Location
	// Merged into the block before it, that code keeps only the names of its values.
	holdsVectors := slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool {
		isWide := func(in *ir.Instruction) bool { return marks.WideAccess.Starts(in.Name) }
		return marks.VectorBlock.Starts(b.Name) || slices.Contains(l.Exiting(), l.Header) && slices.ContainsFunc(b.Instructions, isWide)
	})
	if test == nil || backLocation(l) != nil || len(l.Children) > 0 || ShapeOf(l) != Scalar || !holdsVectors {
		return nil
	}
	if sites := t.sitesOf(test); len(sites) > 0 && sites[0].Source.Start == test.Position {
		return sites
	}
	return nil
}

func (t *tracer) splitFrom(outer *ir.Loop) *Descendant {
	name, _ := marks.SplitOuter.Before(outer.Header.Name)
	for _, child := range outer.Children {
		// With three ways back, the loop is split twice.
		original, _ := marks.SplitOuter.Before(child.Header.Name)
		if child.Header.Name == name || original == name || len(outer.Children) == 1 && t.copies[child].Source.Kind != Generated {
			return t.copies[child]
		}
	}
	return nil
}

// backLocation returns where the branch that repeats the loop was written.
func backLocation(l *ir.Loop) *ir.Location {
	for _, latch := range l.Latches {
		if place := latch.Terminator().Location; place != nil && place.Line > 0 {
			return place
		}
	}
	return nil
}

// share counts the loop's instructions per site, and those that have a position at all.
func (t *tracer) share(l *ir.Loop) (share map[Site]int, located int) {
	share = map[Site]int{}
	for in := range l.Instructions() {
		if in.Location != nil && in.Location.Line > 0 {
			located++
			for _, site := range t.sitesOf(in.Location) {
				share[site]++
			}
		}
	}
	return share, located
}

// holdingMost returns the nest of sites that holds four fifths of the loop's code.
// The rest allows for what the optimizer sank into the loop.
func (t *tracer) holdingMost(l *ir.Loop, share map[Site]int, located int) []Site {
	var best []Site
	for in := range l.Instructions() {
		sites := t.sitesOf(in.Location)
		for len(sites) > len(best) && share[sites[0]]*5 < located*4 {
			sites = sites[1:]
		}
		if len(sites) > len(best) {
			best = sites
		}
	}
	return best
}

func (t *tracer) takenInside(l *ir.Loop, site Site) bool {
	return slices.ContainsFunc(l.Children, func(child *ir.Loop) bool {
		c := t.copies[child]
		return c != nil && c.Site == site || t.takenInside(child, site)
	})
}

// takenAround reports whether an enclosing loop descends from the site or from one inside it.
func (t *tracer) takenAround(l *ir.Loop, site Site) bool {
	for l = l.Parent; l != nil; l = l.Parent {
		if c := t.copies[l]; c != nil {
			return c.Site == site || slices.Contains(t.enclosing(c.Site), site)
		}
	}
	return false
}

func (t *tracer) enclosing(site Site) []Site {
	var sites []Site
	for s := site.Source.Parent; s != nil; s = s.Parent {
		sites = append(sites, Site{s, site.Function, site.InlinedAt})
	}
	return append(sites, t.sitesOf(site.InlinedAt)...)
}

// choose takes the first site, or one of its twins if a macro made several loops at that position.
func (t *tracer) choose(l *ir.Loop, sites []Site) {
	if len(sites) == 0 {
		return
	}
	site := sites[0]
	twins := slices.DeleteFunc(slices.Clone(sites), func(other Site) bool {
		return other.InlinedAt != site.InlinedAt || other.Source.Start != site.Source.Start
	})
	if len(twins) > 1 {
		site = t.twinAround(l, twins)
	}
	t.copies[l] = &Descendant{Site: site, Loop: l}
}

// generated returns the site of a loop that the optimizer made, one per function.
func (t *tracer) generated(l *ir.Loop) Site {
	site := Site{Function: t.function}
	function := t.function.Subprogram
	if place := backLocation(l); place != nil {
		function, site.InlinedAt = place.Function, place.InlinedAt
	}
	for _, s := range t.sources.byStart[function.Position] {
		if s.Kind == Generated && t.sources.keyOf(s.Function) == t.sources.keyOf(function) {
			site.Source = s
			return site
		}
	}
	site.Source = &Source{Start: function.Position, End: function.Position, Kind: Generated, Function: function, Written: 1}
	t.sources.All = append(t.sources.All, site.Source)
	t.sources.byStart[function.Position] = append(slices.Clip(t.sources.byStart[function.Position]), site.Source)
	return site
}
