// Package trace follows each source loop into GCC's final code. GCC keeps no mark on a loop, but each instruction
// has a position and a chain of inlined calls. Those say at which site it belongs: which source loop, inlined
// through which calls. Each cycle of the assembly goes to one site, by its exit tests and the bulk of its code.
//
// The passes' messages name only a function and a place. They are claims, and each goes to a copy whose code
// bears it out: an announced vector loop to a site with vector instructions, a refusal to one without.
package trace

import (
	"cmp"
	"slices"

	"loopls/gcc/assembly"
	"loopls/loop"
)

// A Source is one loop as written.
type Source struct {
	loop.Loop // Where it is and who wrote it, with no results.
	// First and Last enclose its code. That of a goto loop can precede its label.
	First, Last loop.Position
	// Joined says that OpenMP's `collapse` makes one loop of it and some inside it. GCC may still keep them a nest.
	Joined bool
}

// isAbove reports whether a position lies on the lines of the loop's pragmas.
func (s *Source) isAbove(p loop.Position) bool {
	return p.File == s.File && s.First.Line <= p.Line && p.Line < s.Line
}

// Sources finds the source loops around a position.
type Sources struct {
	byFile map[string][]*Source // Outer loops first.
	known  map[loop.Position][]*Source
}

// NewSources indexes loops.
func NewSources(all []*Source) *Sources {
	s := &Sources{byFile: map[string][]*Source{}, known: map[loop.Position][]*Source{}}
	sorted := slices.Clone(all)
	slices.SortStableFunc(sorted, func(a, b *Source) int {
		if order := a.First.Compare(b.First); order != 0 {
			return order
		}
		return b.Last.Compare(a.Last)
	})
	for _, source := range sorted {
		s.byFile[source.File] = append(s.byFile[source.File], source)
	}
	return s
}

// Around returns the loops whose text holds a position, the outermost first.
func (s *Sources) Around(p loop.Position) []*Source {
	around, known := s.known[p]
	if known {
		return around
	}
	for _, source := range s.byFile[p.File] {
		if source.First.Line > p.Line {
			break
		}
		if p.Line <= source.Last.Line && p.Within(source.First, source.Last) {
			around = append(around, source)
		}
	}
	s.known[p] = around
	return around
}

// A Site is one inlining of a source loop. All copies made there share it.
type Site struct {
	Source   *Source
	Function *assembly.Function
	Scope    *assembly.Scope         // Nil in the function where the loop is written.
	Parent   *Site                   // The loop around it, which may be a caller's.
	Code     []*assembly.Instruction // With that of the sites inside it.
	Loops    []*assembly.Loop
}

// holds reports whether other, which may be nil, is the site or lies inside it.
func (s *Site) holds(other *Site) bool {
	for other != nil && other != s {
		other = other.Parent
	}
	return other == s
}

type siteKey struct {
	source *Source
	scope  *assembly.Scope
}

// A function is the work on one function of the assembly.
type function struct {
	*assembly.Function
	sources *Sources
	claims  map[*Source]*claims

	sites    []*Site // In the order of the code, each after its parent.
	byKey    map[siteKey]*Site
	siteOf   map[*assembly.Instruction]*Site // The innermost.
	done     map[*Site]bool                  // Those that have their copies.
	evidence map[*Site]int                   // See vectorEvidence.
	owner    map[*assembly.Loop]*Site
	loopOf   map[*assembly.Instruction]*assembly.Loop // The innermost.
}

func (f *function) findSites() {
	for _, in := range f.Code {
		site := f.siteAt(in.Position, in.Scope)
		for f.siteOf[in] = site; site != nil; site = site.Parent {
			site.Code = append(site.Code, in)
		}
	}
	for _, l := range f.Loops {
		for _, in := range l.Own {
			f.loopOf[in] = l
		}
	}
}

// siteAt returns the innermost site around a position in a scope, or nil.
func (f *function) siteAt(p loop.Position, scope *assembly.Scope) (site *Site) {
	if scope != nil {
		site = f.siteAt(scope.Call, scope.Parent)
	}
	for _, source := range f.sources.Around(p) {
		// A lambda's text lies in the loop that calls it.
		if site != nil && site.isWithin(source) {
			continue
		}
		key := siteKey{source, scope}
		if f.byKey[key] == nil {
			f.byKey[key] = &Site{Source: source, Function: f.Function, Scope: scope, Parent: site}
			f.sites = append(f.sites, f.byKey[key])
		}
		site = f.byKey[key]
	}
	return site
}

func (s *Site) isWithin(source *Source) bool {
	return s != nil && (s.Source == source || s.Parent.isWithin(source))
}

// giveLoops gives each cycle to a site, and returns those that lie in no source loop.
func (f *function) giveLoops() (strays []*assembly.Loop) {
	for _, l := range f.Loops {
		if site := cmp.Or(f.siteFor(l), f.siteForSpin(l)); site != nil {
			f.owner[l], site.Loops = site, append(site.Loops, l)
		} else {
			strays = append(strays, l)
		}
	}
	return strays
}

// siteFor chooses among the sites that hold one of the cycle's exit tests. It takes the innermost, since the
// test of an outer loop does not lie in an inner one, unless an inner one cannot be what goes round here.
func (f *function) siteFor(l *assembly.Loop) *Site {
	own, tests := map[*Site]int{}, map[*Site]bool{}
	var candidates []*Site
	for _, in := range l.Own {
		for site := f.siteOf[in]; site != nil; site = site.Parent {
			if own[site]++; own[site] == 1 {
				candidates = append(candidates, site)
			}
		}
	}
	for _, exit := range l.Exits {
		if f.loopOf[exit] == l {
			for site := f.siteOf[exit]; site != nil; site = site.Parent {
				tests[site] = true
			}
		}
	}
	var best *Site
	var bestFit []int
	for _, site := range candidates {
		inner := slices.ContainsFunc(l.Children, func(child *assembly.Loop) bool { return f.owner[child] != nil && f.owner[child].holds(site) })
		said := f.claimsOf(site.Source)
		unrolledAway := len(said.attempts) == 0 && said.vanishes()
		// A quarter allows for code that was moved in from outside, or that lost its place.
		bulk := 4*own[site] >= len(l.Own)
		fit := []int{count(bulk), count(tests[site]), count(!unrolledAway), count(!inner), count(2*own[site] > len(l.Own)), site.depth()}
		if (bulk || tests[site]) && slices.Compare(fit, bestFit) > 0 {
			best, bestFit = site, fit
		}
	}
	// A cycle whose own code is only a jump belongs with the one inside it.
	if best == nil && len(l.Children) > 0 && len(l.Own) <= 1 {
		return f.owner[l.Children[0]]
	}
	return best
}

// siteForSpin finds the loop of a jump to itself, as in `for (;;);`. GCC gives that jump the place of
// the code before it, so it is told only where the function has just one loop.
func (f *function) siteForSpin(l *assembly.Loop) *Site {
	if len(l.Own) != 1 || len(l.Exits) > 0 || l.Own[0].Scope != nil {
		return nil
	}
	var own []*Source
	for _, source := range f.sources.byFile[f.Declared.File] {
		if source.Function == f.Symbol {
			own = append(own, source)
		}
	}
	if len(own) != 1 || own[0].Trip.Known() {
		return nil
	}
	return f.siteAt(own[0].Position, nil)
}

func (s *Site) depth() int {
	if s == nil {
		return 0
	}
	return 1 + s.Parent.depth()
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
