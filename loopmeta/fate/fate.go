// Package fate joins the optimization record to the copies of each loop.
// Remarks name only a function and a position, which several copies can
// share, so each claim goes to the copy whose code bears it out.
package fate

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// A Fate is what the passes said of one descendant of a source loop.
type Fate struct {
	*loopmeta.Descendant
	Symbol string // The function that holds it, or held it last.
	// Attempt is the vectorizer's visit to it. It is nil if there was none, as for an outer loop.
	// Remainders have none either.
	Attempt *remarks.Attempt
	Effects []loop.Effect // What the other passes did.
	// MergedWith is the loop around or inside it with which it now shares one loop, or nil.
	MergedWith *loopmeta.Source
	// Untraced says why it is not known what became of the loop, or is "".
	Untraced string

	// remarkedAs is the loop at whose start the remarks on it are placed. Unrolling can make that another than Source.
	remarkedAs *loopmeta.Source
}

// Fates holds those of all source loops. Each that was written has at least one main copy.
type Fates struct {
	BySource map[*loopmeta.Source][]*Fate
	Unplaced []*remarks.Attempt // Vector loops that clang announced, and that fit no source loop.
}

// Join hands each remark to its copy, and adds the copies that only remarks know of.
func Join(lineage loopmeta.Lineage, optimized *ir.Module, record []remarks.Remark) *Fates {
	j := joiner{
		sources: lineage.Sources, optimized: optimized,
		claims:   readClaims(lineage.Sources, record),
		strays:   findStrays(lineage, optimized),
		held:     map[string][]*Fate{},
		remarked: map[*loopmeta.Source][]*Fate{},
	}
	j.BySource = map[*loopmeta.Source][]*Fate{}
	for _, c := range trueSites(lineage, j.claims) {
		j.add(c)
	}
	j.placeAttempts(remarks.Attempts(record))
	j.placeUnrolling()
	for _, s := range lineage.All {
		j.explain(s)
	}
	return &j.Fates
}

type joiner struct {
	Fates
	sources   *loopmeta.Sources
	optimized *ir.Module
	claims    claims
	strays    strays
	held      map[string][]*Fate           // By the function that holds them.
	remarked  map[*loopmeta.Source][]*Fate // By remarkedAs.
}

func (j *joiner) add(c *Fate) *Fate {
	j.BySource[c.Source] = append(j.BySource[c.Source], c)
	j.held[c.Symbol] = append(j.held[c.Symbol], c)
	j.remarked[c.remarkedAs] = append(j.remarked[c.remarkedAs], c)
	return c
}

// addVanished adds a main copy that is no loop any more, and that left no code of its own.
func (j *joiner) addVanished(site loopmeta.Site, symbol string) *Fate {
	return j.add(&Fate{Descendant: &loopmeta.Descendant{Site: site, Role: loop.Main}, Symbol: symbol, remarkedAs: site.Source})
}

// addBeside adds a main copy that is no loop any more, at the site of another copy.
func (j *joiner) addBeside(other *Fate) *Fate {
	straight := &loopmeta.Descendant{Site: other.Site, Role: loop.Main, Outside: other.Outside}
	return j.add(&Fate{Descendant: straight, Symbol: other.Symbol, remarkedAs: other.remarkedAs})
}

// Deleted reports whether no code of the copy is left.
func (c *Fate) Deleted() bool {
	return slices.ContainsFunc(c.Effects, func(e loop.Effect) bool { return e.Pass() == loop.PassDelete })
}

// apply adds an effect, once per pass. Only idioms can be several.
func (c *Fate) apply(effect loop.Effect) {
	same := func(e loop.Effect) bool {
		return e.Pass() == effect.Pass() && (e.Pass() != loop.PassIdiom || e == effect)
	}
	if !slices.ContainsFunc(c.Effects, same) {
		c.Effects = append(c.Effects, effect)
	}
}
