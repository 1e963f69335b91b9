package loopmeta

import (
	"maps"
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
)

// Trace finds the descendants of each source loop. Every loop of the optimized
// module becomes exactly one; where it has no source, the lineage gains a
// Generated loop. A site where code is left but no loop has a descendant too.
func Trace(written *Sources, optimized *ir.Module) Lineage {
	all := *written
	all.All, all.byStart = slices.Clip(all.All), maps.Clone(all.byStart)
	lineage := Lineage{&all, map[*Source][]*Descendant{}}
	// The module's order is that of first use, which differs between a slice and the whole file.
	functions := slices.DeleteFunc(slices.Clone(optimized.Functions), func(f *ir.Function) bool { return f.Subprogram == nil })
	slices.SortStableFunc(functions, func(a, b *ir.Function) int { return a.Subprogram.Compare(b.Subprogram.Position) })
	for _, f := range functions {
		t := tracer{sources: &all, function: f, memo: map[*ir.Location][]Site{}, copies: map[*ir.Loop]*Descendant{}}
		t.matchSchedulers()
		t.matchLoops()
		t.assignRoles()
		for _, d := range t.collect() {
			lineage.Descendants[d.Source] = append(lineage.Descendants[d.Source], d)
		}
	}
	return lineage
}

// A tracer works on one function of the optimized module.
type tracer struct {
	sources  *Sources
	function *ir.Function
	memo     map[*ir.Location][]Site
	copies   map[*ir.Loop]*Descendant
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

// collect returns the function's descendants: the loops in the order of the code, then the others.
func (t *tracer) collect() (found []*Descendant) {
	var sites []Site
	outside := map[Site][]*ir.Instruction{}
	loops := map[Site][]*Descendant{}
	for _, b := range t.function.Blocks {
		if b.Loop != nil && b.Loop.Header == b {
			c := t.copies[b.Loop]
			found = append(found, c)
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
		if loops[site] == nil && site.Source.Kind != Generated && !onlyStartsTeam(site, outside[site]) {
			found = append(found, &Descendant{Site: site, Role: loop.Main, Outside: outside[site]})
		}
		for _, c := range loops[site] {
			c.Outside = outside[site]
		}
	}
	return found
}
