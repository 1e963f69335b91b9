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

// A Copy is a descendant of a source loop, with what the passes said of it.
type Copy struct {
	*loopmeta.Copy
	Symbol string // The function that holds it, or held it last.
	// Attempt is the vectorizer's visit to it. It is nil if there was none, as for an outer loop.
	// Remainders have none either.
	Attempt *remarks.Attempt
	Effects []loop.Effect // What the other passes did.
	// MergedWith is the loop around or inside it with which it now shares one loop, or nil.
	MergedWith *loopmeta.Source
}

// Fates holds the copies of each source loop. Each has at least one main copy.
type Fates struct {
	Copies   map[*loopmeta.Source][]*Copy
	Unplaced []*remarks.Attempt // Vector loops that clang announced, and that fit no source loop.
}

// Join hands each remark to its copy, and adds the copies that only remarks know of.
func Join(sources *loopmeta.Sources, optimized *ir.Module, record []remarks.Remark) *Fates {
	j := joiner{
		Fates:   Fates{Copies: map[*loopmeta.Source][]*Copy{}},
		sources: sources, optimized: optimized,
		held:   map[string][]*Copy{},
		claims: map[loop.Position][]*claim{},

		inlinedIdioms: map[loop.Position]bool{},
	}
	for _, s := range sources.All {
		for _, c := range s.Copies {
			j.add(&Copy{Copy: c, Symbol: c.Function.Name})
		}
	}
	j.readClaims(record)
	j.placeAttempts(remarks.Attempts(record))
	j.placeUnrolling()
	for _, s := range sources.All {
		j.reclaim(s)
	}
	for _, s := range sources.All {
		j.explain(s)
	}
	return &j.Fates
}

type joiner struct {
	Fates
	sources   *loopmeta.Sources
	optimized *ir.Module
	held      map[string][]*Copy         // By the function that holds them.
	claims    map[loop.Position][]*claim // By the start of the loop that they speak of.
	unrolls   []*claim                   // Partial unrolling, wherever it was placed.

	inlinedIdioms map[loop.Position]bool // Stores outside any loop that became a call once they were inlined into one.
}

// A claim is what a pass other than the vectorizer says that it did.
type claim struct {
	remarks.Remark
	effect loop.Effect
	placed bool
	early  bool // It came before the vectorizer saw the function.
}

func (j *joiner) add(c *Copy) *Copy {
	j.Copies[c.Source] = append(j.Copies[c.Source], c)
	j.held[c.Symbol] = append(j.held[c.Symbol], c)
	return c
}

// addVanished adds a main copy that is no loop any more.
func (j *joiner) addVanished(site loopmeta.Site, symbol string, code []*ir.Instruction) *Copy {
	return j.add(&Copy{Copy: &loopmeta.Copy{Site: site, Role: loop.Main, Outside: code}, Symbol: symbol})
}

func (j *joiner) readClaims(record []remarks.Remark) {
	visited := map[string]bool{}
	for _, r := range record {
		if r.Pass == "loop-vectorize" {
			visited[r.Function] = true
		}
		effect := r.Effect()
		if effect == nil {
			continue
		}
		c := &claim{Remark: r, effect: effect, early: !visited[r.Function]}
		if unrolled, ok := effect.(loop.Unrolled); ok && !unrolled.Full {
			j.unrolls = append(j.unrolls, c)
		} else if s := j.sourceAt(r.Position); s != nil {
			j.claims[s.Start] = append(j.claims[s.Start], c)
		} else if effect.Pass() == loop.PassIdiom {
			j.inlinedIdioms[r.Position] = true
		}
	}
}

// sourceAt returns the loop that starts at p, or else the innermost one that holds it.
func (j *joiner) sourceAt(p loop.Position) *loopmeta.Source {
	if p.Line == 0 {
		return nil
	}
	if starting := j.sources.StartingAt(p); len(starting) > 0 {
		return starting[len(starting)-1]
	}
	var innermost *loopmeta.Source
	for _, s := range j.sources.All {
		if s.Holds(p) {
			innermost = s
		}
	}
	return innermost
}

// passedThrough reports whether the copy's code was once in the function with this symbol.
func (c *Copy) passedThrough(symbol string) bool {
	if symbol == c.Symbol {
		return true
	}
	for call := c.InlinedAt; call != nil; call = call.InlinedAt {
		if call.InlinedAt != nil && names(call.Function, symbol) {
			return true
		}
	}
	return c.InlinedAt != nil && slices.ContainsFunc(c.Source.Instances, func(i loopmeta.Instance) bool { return i.Function.Name == symbol })
}

// apply adds an effect, once per pass. Only idioms can be several.
func (c *Copy) apply(effect loop.Effect) {
	same := func(e loop.Effect) bool {
		return e.Pass() == effect.Pass() && (e.Pass() != loop.PassIdiom || e == effect)
	}
	if !slices.ContainsFunc(c.Effects, same) {
		c.Effects = append(c.Effects, effect)
	}
}
