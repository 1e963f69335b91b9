package loopmeta

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Site is one inlining of a source loop. All copies made there share it.
type Site struct {
	Source    *Source
	Function  *ir.Function // In the optimized IR. Nil if no code is left anywhere.
	InlinedAt *ir.Location // Nil in the function where the loop is written.
}

// A Copy is one descendant of a source loop.
type Copy struct {
	Site
	Loop  *ir.Loop // Nil if it is no longer a loop.
	Role  loop.Role
	Shape Shape
	// Regenerated marks code that Polly made anew. It has no positions.
	Regenerated bool
	// Main is the copy whose leftover iterations or failed checks this one takes. It is nil for a
	// main copy, and where that copy is no longer a loop.
	Main *Copy
	// Outside is the site's code that lies in none of its loops: all of it, if Loop is nil.
	Outside []*ir.Instruction
}

// Trace fills in the copies of each source loop. Every loop of the optimized
// module becomes exactly one copy; one without a source adds a Generated loop
// to All. A site where code is left but no loop gets one copy too.
func (all *Sources) Trace(optimized *ir.Module) {
	// The module's order is that of first use, which differs between a slice and the whole file.
	functions := slices.DeleteFunc(slices.Clone(optimized.Functions), func(f *ir.Function) bool { return f.Subprogram == nil })
	slices.SortStableFunc(functions, func(a, b *ir.Function) int { return a.Subprogram.Compare(b.Subprogram.Position) })
	for _, f := range functions {
		t := tracer{sources: all, function: f, memo: map[*ir.Location][]Site{}, copies: map[*ir.Loop]*Copy{}}
		t.matchLoops()
		t.assignRoles()
		t.collect()
	}
}

type tracer struct {
	sources  *Sources
	function *ir.Function
	memo     map[*ir.Location][]Site
	copies   map[*ir.Loop]*Copy
}

// sitesOf returns the sites that hold a location, innermost first, walking out through inlined calls.
func (t *tracer) sitesOf(place *ir.Location) []Site {
	if place == nil {
		return nil
	}
	sites, known := t.memo[place]
	if !known {
		for _, s := range t.sources.around(place) {
			sites = append(sites, Site{s, t.function, place.InlinedAt})
		}
		sites = append(sites, t.sitesOf(place.InlinedAt)...)
		t.memo[place] = sites
	}
	return sites
}

// collect hands the copies to their sources, in the order of the code.
func (t *tracer) collect() {
	var sites []Site
	outside := map[Site][]*ir.Instruction{}
	loops := map[Site][]*Copy{}
	for _, b := range t.function.Blocks {
		if b.Loop != nil && b.Loop.Header == b {
			c := t.copies[b.Loop]
			c.Source.Copies = append(c.Source.Copies, c)
			loops[c.Site] = append(loops[c.Site], c)
		}
		var inside []Site
		for l := b.Loop; l != nil; l = l.Parent {
			inside = append(inside, t.copies[l].Site)
		}
		for _, in := range b.Instructions {
			for _, site := range t.sitesOf(in.Location) {
				if slices.Contains(inside, site) {
					continue
				}
				if outside[site] == nil {
					sites = append(sites, site)
				}
				outside[site] = append(outside[site], in)
			}
		}
	}
	for _, site := range sites {
		if loops[site] == nil && site.Source.Kind != Generated {
			site.Source.Copies = append(site.Source.Copies, &Copy{Site: site, Role: loop.Main, Outside: outside[site]})
		}
		for _, c := range loops[site] {
			c.Outside = outside[site]
		}
	}
}

// KeepsPosition reports whether the copy's loop still has its source position in its metadata.
// Remarks on one that has not are placed at some statement before it.
func (c *Copy) KeepsPosition() bool {
	start, _ := span(c.Loop.Metadata())
	return start != nil
}
