package fate

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loopmeta"
)

// trueSites returns a fate, as yet empty, for each descendant. Most keep the site that tracing found. But when a
// fully unrolled loop ended the body of another, the outer loop is left with the inner one's metadata, so tracing
// takes it for the inner loop. Only the claim of unrolling tells, and the two then change places.
func trueSites(traced loopmeta.Lineage, said claims) []*Fate {
	lineage := traced.Clone()
	var all []*Fate
	bySite := map[loopmeta.Site][]*Fate{}
	for _, s := range lineage.All {
		for _, d := range lineage.Descendants[s] {
			c := &Fate{Descendant: d, Symbol: d.Function.Name, remarkedAs: s}
			all, bySite[d.Site] = append(all, c), append(bySite[d.Site], c)
		}
	}
	for _, s := range lineage.All {
		for _, d := range traced.Descendants[s] {
			inner := d.Site
			outer := loopmeta.Site{Source: s.Parent, Function: inner.Function, InlinedAt: inner.InlinedAt}
			if len(bySite[outer]) != 1 || !tookOver(bySite[inner], bySite[outer][0], said) {
				continue
			}
			bySite[inner], bySite[outer] = bySite[outer], bySite[inner]
			for _, c := range bySite[outer] {
				c.Site = outer
			}
			unrolled := bySite[inner][0]
			unrolled.Site = inner
			unrolled.Outside = slices.DeleteFunc(slices.Clone(unrolled.Outside), func(in *ir.Instruction) bool {
				return unrolled.frame(in) == nil || !s.Holds(unrolled.frame(in).Position)
			})
		}
	}
	return all
}

// tookOver reports whether what seem to be the copies of an inner loop are those of the loop around it:
// the inner one is said to be unrolled, the outer one is gone without a word, and they run its code.
func tookOver(seeming []*Fate, outer *Fate, said claims) bool {
	if outer.Loop != nil || len(said.on(outer.Source, outer)) > 0 {
		return false
	}
	unrolled := slices.ContainsFunc(said.on(seeming[0].Source, outer), func(cl *claim) bool { return isFullUnroll(cl.effect) })
	isWork := func(in *ir.Instruction) bool { return in.Op != "phi" }
	return unrolled && slices.ContainsFunc(seeming, func(c *Fate) bool { return c.runsCodeOf(outer, isWork) })
}
