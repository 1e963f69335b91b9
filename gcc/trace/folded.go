package trace

import (
	"maps"
	"slices"
	"strings"

	"loopls/gcc/assembly"
	"loopls/gcc/dump"
)

// This file finds the vector loops that run so few times that no cycle is left of them.

// mayBeFolded reports whether GCC said that it unrolled a loop away, and may have meant this one.
// Where the vector loop has lost its place, that message stands at the function's name.
func (f *function) mayBeFolded(source *Source) bool {
	return f.claimsOf(source).vanishes() || f.claimsOf(nil).vanishes()
}

// adoptVectors finds the code of announced vector loops that have none. The statements that the vectorizer
// makes can all lack a position, and then they seem to belong to the code before them.
func (f *function) adoptVectors() {
	bare := f.bareSuccesses()
	if len(bare) == 0 {
		return
	}
	before := maps.Clone(f.siteOf)
	for _, source := range bare {
		strays := slices.DeleteFunc(slices.Clone(f.Code), func(in *assembly.Instruction) bool { return !f.mayHaveStrayed(in, before[in], source) })
		// Any copy of a struct moves whole vectors.
		work := slices.DeleteFunc(slices.Clone(strays), func(in *assembly.Instruction) bool { return strings.Contains(in.Pattern, "mov") })
		if len(work) == 0 {
			continue
		}
		middle := work[len(work)/2] // The first may have the position of code before an outer loop.
		key := siteKey{source, middle.Scope}
		if f.byKey[key] == nil {
			f.byKey[key] = &Site{Source: source, Function: f.Function, Scope: middle.Scope, Parent: before[middle]}
			f.sites = append(f.sites, f.byKey[key])
		}
		for _, in := range strays {
			if in.Scope == middle.Scope {
				f.siteOf[in], f.byKey[key].Code = f.byKey[key], append(f.byKey[key].Code, in)
			}
		}
	}
}

// bareSuccesses returns the loops that were announced as vectorized more often than their code bears out.
func (f *function) bareSuccesses() (bare []*Source) {
	found := map[*Source]int{}
	for _, site := range f.sites {
		cycles := 0
		for _, l := range site.Loops {
			cycles += count(assembly.WidestVector(l.Code()) > 0)
		}
		found[site.Source] += max(cycles, count(len(site.Loops) > 0 || assembly.WidestVector(site.Code) > 0))
	}
	for source, said := range f.claims {
		if source != nil && said.left(true) > found[source] && f.mayBeFolded(source) {
			bare = append(bare, source)
		}
	}
	slices.SortFunc(bare, func(a, b *Source) int { return a.Compare(b.Position) })
	return bare
}

// mayHaveStrayed reports a vector instruction that nothing else accounts for, in the code around a loop or its call.
func (f *function) mayHaveStrayed(in *assembly.Instruction, around *Site, source *Source) bool {
	packed := func(e dump.Event) bool { return e.Kind == dump.Packed && e.File == in.File && e.Line == in.Line }
	if in.Bits == 0 || in.IsIntrinsic() || around != nil && f.claimsOf(around.Source).succeeded() || slices.ContainsFunc(f.Events, packed) {
		return false
	}
	if !f.isOwnScope(&Site{Source: source, Scope: in.Scope}) {
		// An inlined call that has no instruction of its own leaves no scope either.
		return true
	}
	outside := f.sources.Around(source.Position)
	return slices.Equal(f.sources.Around(in.Position), outside[:max(slices.Index(outside, source), 0)])
}
