package trace

import (
	"cmp"
	"slices"

	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/loop"
)

// A Copy is what GCC left of a source loop at one site: a cycle, or straight-line code.
type Copy struct {
	*Site
	Role    loop.Role
	Loop    *assembly.Loop // Nil if it is no cycle of its own.
	Attempt *dump.Attempt  // The vectorizer's, or nil.
	// Original is the copy that the vectorizer saw, where a later pass made this one of it. It is nil for most.
	Original *Copy
	Effects  []loop.Effect // Those of other passes.
	// Body is the cycle's own code, or else all that is left. Inner loops that were vectorized are no part of it.
	Body []*assembly.Instruction

	Repeats    bool // It still goes round, if only in a cycle that it shares with another loop.
	Faint      bool // Some instructions have its position, but no pass spoke of it. They may be strays.
	InLanes    bool // It is unrolled into a loop that was vectorized.
	Packed     bool // SLP says that it made vector code here.
	UnitStride bool // It runs only where some strides are 1.
	// CallInDoubt says that its attempt may be that of the same loop at another call.
	CallInDoubt bool
	Lanes       int // Of a remainder that is vector code.
}

// Plan returns what the vectorizer announced, or nil.
func (c *Copy) Plan() *dump.Plan {
	if c.Attempt == nil {
		return nil
	}
	return c.Attempt.Plan
}

// A Result is what became of the source loops in one function.
type Result struct {
	Copies []*Copy
	// Unaccounted says that the function has a cycle which belongs to no source loop.
	Unaccounted bool
	// Unplaced counts the announced vector loops that fit no source loop.
	Unplaced int
}

// Follow finds the copies in one function. made stands for the loops that have no source, and is given no position here.
func Follow(code *assembly.Function, attempts []*dump.Attempt, sources *Sources, made *Source) Result {
	f := &function{
		Function: code, sources: sources, claims: map[*Source]*claims{}, byKey: map[siteKey]*Site{}, done: map[*Site]bool{},
		evidence: map[*Site]int{},
		siteOf:   map[*assembly.Instruction]*Site{}, owner: map[*assembly.Loop]*Site{}, loopOf: map[*assembly.Instruction]*assembly.Loop{},
	}
	f.findSites()
	f.sortClaims(attempts)
	strays := f.giveLoops()
	f.reclaim()
	f.adoptVectors()
	for _, l := range strays {
		f.owner[l] = &Site{Source: made, Function: code, Code: l.Own, Loops: []*assembly.Loop{l}}
		f.sites, f.claims[made] = append(f.sites, f.owner[l]), f.claimsOf(nil)
	}

	// The sites that are surest to be vector loops choose first.
	sites, evidence := slices.Clone(f.sites), f.evidence
	bits := map[*Site]int{}
	for _, site := range sites {
		if evidence[site] = f.vectorEvidence(site); evidence[site] > 0 && len(site.Loops) == 0 {
			bits[site] = assembly.WidestVector(f.straight(site))
		}
	}
	slices.SortStableFunc(sites, func(a, b *Site) int {
		return cmp.Or(cmp.Compare(evidence[b], evidence[a]), count(len(b.Loops) > 0)-count(len(a.Loops) > 0), bits[b]-bits[a])
	})
	bySite := map[*Site][]*Copy{}
	for _, site := range sites {
		bySite[site], f.done[site] = f.copiesAt(site), true
	}
	result := Result{Unaccounted: len(strays) > 0, Unplaced: f.claimsOf(nil).left(true)}
	for _, site := range f.sites {
		f.shareOuterPlan(bySite[site], bySite[site.Parent])
		result.Copies = append(result.Copies, bySite[site]...)
		if len(bySite[site]) > 0 && !result.Unaccounted {
			result.Copies = append(result.Copies, f.dropped(site)...)
		}
	}
	markDoubts(result.Copies)
	return result
}

// body returns the part of some code that is the site's own work.
func (f *function) body(site *Site, code []*assembly.Instruction) []*assembly.Instruction {
	return slices.DeleteFunc(slices.Clone(code), func(in *assembly.Instruction) bool {
		for inner := f.siteOf[in]; inner != site && site.holds(inner); inner = inner.Parent {
			if f.claimsOf(inner.Source).succeeded() {
				return true
			}
		}
		return false
	})
}

// straight returns the site's code that lies in no cycle of its own, or of a site inside it.
func (f *function) straight(site *Site) []*assembly.Instruction {
	return slices.DeleteFunc(f.body(site, site.Code), func(in *assembly.Instruction) bool {
		return f.loopOf[in] != nil && site.holds(f.owner[f.loopOf[in]])
	})
}

func (f *function) bitsOf(site *Site, l *assembly.Loop) int {
	bits := assembly.WidestVector(f.body(site, l.Own))
	for _, child := range l.Children {
		if slices.ContainsFunc(f.claimsOf(site.Source).attempts, func(a *dump.Attempt) bool { return a.Plan != nil && a.Plan.Outer }) {
			bits = max(bits, assembly.WidestVector(child.Own))
		}
	}
	return bits
}

// vectorEvidence is 2 for a site with a cycle of vector code, 1 for other vector code, and else 0.
func (f *function) vectorEvidence(site *Site) int {
	if slices.ContainsFunc(site.Loops, func(l *assembly.Loop) bool { return f.bitsOf(site, l) > 0 }) {
		return 2
	}
	return count(assembly.WidestVector(f.straight(site)) > 0)
}

// cyclesOf leaves out those that are only one way round another cycle of the same loop, and the outer levels of a joined nest.
func (f *function) cyclesOf(site *Site) []*assembly.Loop {
	return slices.DeleteFunc(slices.Clone(site.Loops), func(l *assembly.Loop) bool {
		if site.Source.Joined {
			return slices.ContainsFunc(l.Children, func(child *assembly.Loop) bool { return f.owner[child] == site })
		}
		return l.Parent != nil && f.owner[l.Parent] == site && site.Source.Group == 0 && f.bitsOf(site, l) == 0
	})
}

func (f *function) copiesAt(site *Site) (copies []*Copy) {
	said, cycles := f.claimsOf(site.Source), f.cyclesOf(site)
	successes, refusals := said.left(true), said.left(false)
	switch hasVectors := f.evidence[site] > 0; {
	case successes > 0 && (hasVectors || len(cycles) == 0 && f.mayBeFolded(site.Source) && f.isOwnScope(site)):
		copies = f.vectorCopies(site, cycles)
	case len(cycles) > 0 && successes > 0 && refusals == 0:
		// The vectors were taken apart again, or can never run.
		longest := slices.MaxFunc(cycles, func(a, b *assembly.Loop) int { return len(a.Own) - len(b.Own) })
		for _, l := range cycles {
			copies = append(copies, f.newCopy(site, l, loop.Remainder))
			if c := copies[len(copies)-1]; l == longest {
				c.Role, c.Attempt = loop.Main, said.success(0)
			}
		}
	case len(cycles) > 0 && len(said.attempts) == 0 && said.callsLibrary() && !slices.ContainsFunc(cycles, (*assembly.Loop).Forks):
		// The code generator wrote the call out as a loop of its own.
		copies = f.vanished(site)
		for _, l := range cycles {
			copies = append(copies, f.newCopy(site, l, loop.Remainder))
		}
		return copies
	case len(cycles) > 0:
		copies = f.scalarCopies(site, cycles)
	default:
		return f.vanished(site)
	}
	slices.SortStableFunc(copies, func(a, b *Copy) int { return count(b.Role == loop.Main) - count(a.Role == loop.Main) })
	f.reshape(copies)
	return copies
}

func (f *function) newCopy(site *Site, l *assembly.Loop, role loop.Role) *Copy {
	c := &Copy{Site: site, Role: role, Loop: l, Repeats: l != nil}
	if l != nil {
		c.Body = f.body(site, l.Own)
	} else {
		c.Body = f.straight(site)
	}
	c.InLanes = l == nil && site.Parent != nil && f.claimsOf(site.Parent.Source).succeeded()
	c.Packed = !c.InLanes && slices.ContainsFunc(f.Events, func(e dump.Event) bool {
		at := func(in *assembly.Instruction) bool { return in.File == e.File && in.Line == e.Line }
		return e.Kind == dump.Packed && (e.Within(site.Source.First, site.Source.Last) || slices.ContainsFunc(c.Body, at))
	})
	return c
}

// scalarCopies gives each cycle a refusal. Later passes duplicate a loop for some of its paths, so there can be more
// cycles than the vectorizer saw. Those take after the one that has most of what it objects to.
func (f *function) scalarCopies(site *Site, cycles []*assembly.Loop) (copies []*Copy) {
	weight := func(l *assembly.Loop) []int {
		return []int{len(l.Children), count(hasCall(l)), len(l.Own)}
	}
	slices.SortStableFunc(cycles, func(a, b *assembly.Loop) int { return slices.Compare(weight(b), weight(a)) })
	for i, l := range cycles {
		c := f.newCopy(site, l, loop.Main)
		if i > 0 && copies[0].Attempt != nil && f.spare(site, false) <= 0 {
			c.Original = copies[0]
		} else {
			c.Attempt = f.claimsOf(site.Source).refusal(l)
		}
		copies = append(copies, c)
	}
	return copies
}

// vectorCopies makes main copies of the cycles with the widest vectors. The others take what those leave, unless they were refused.
func (f *function) vectorCopies(site *Site, cycles []*assembly.Loop) (copies []*Copy) {
	said := f.claimsOf(site.Source)
	rank := func(l *assembly.Loop) []int {
		atPragma := len(l.Exits) > 0 && site.Source.isAbove(l.Exits[0].Position)
		return []int{f.bitsOf(site, l), count(!atPragma)}
	}
	slices.SortStableFunc(cycles, func(a, b *assembly.Loop) int { return slices.Compare(rank(b), rank(a)) })
	if len(cycles) == 0 || f.bitsOf(site, cycles[0]) == 0 {
		folded := f.newCopy(site, nil, loop.Main)
		folded.Attempt = said.success(assembly.WidestVector(folded.Body))
		copies = append(copies, folded)
	}
	fallbacks := 0
	for _, l := range cycles {
		c, bits := f.newCopy(site, l, loop.Remainder), f.bitsOf(site, l)
		copies = append(copies, c)
		first := copies[0].Plan()
		switch {
		case bits > 0 && (first == nil || f.spare(site, true) > 0 && (bits >= 8*first.Bytes || said.awaits(bits))):
			c.Role, c.Attempt = loop.Main, said.success(bits)
		case bits > 0 && first.EpilogueWidth > 0 && bits < 8*first.Bytes:
			c.Lanes = first.EpilogueWidth
		case f.spare(site, false) > 0 && !said.has(dump.UnitStride), site.Source.Group > 0 && len(l.Children) > 0:
			c.Role, c.Attempt = loop.Main, said.refusal(l)
		case (first.OverlapChecks || said.has(dump.UnitStride)) && fallbacks < len(cycles)/2+count(copies[0].Loop == nil):
			c.Role = loop.Fallback
			fallbacks++
		}
	}
	// Of the two versions for strides, the other one may have been vectorized too.
	copies[0].UnitStride = said.has(dump.UnitStride) && slices.ContainsFunc(said.attempts, func(a *dump.Attempt) bool { return a.Plan == nil })
	return copies
}

// spare counts the successes, or the refusals, that the loop's sites which are still to come will not need.
func (f *function) spare(site *Site, vectorized bool) int {
	n := f.claimsOf(site.Source).left(vectorized)
	for _, other := range f.sites {
		if other != site && other.Source == site.Source && len(other.Loops) > 0 && (f.evidence[other] > 0) == vectorized {
			n -= count(!f.done[other])
		}
	}
	return n
}

// shareOuterPlan gives an inner loop the plan of the loop around it, whose lanes run it side by side.
func (f *function) shareOuterPlan(inner, outer []*Copy) {
	for _, around := range outer {
		for _, c := range inner {
			if plan := around.Plan(); plan == nil || !plan.Outer || c.Loop == nil || c.Plan() != nil {
				continue
			}
			if assembly.WidestVector(c.Body) > 0 {
				c.Attempt = around.Attempt
			} else if c.Loop.Parent != around.Loop {
				c.Role = loop.Remainder
			}
		}
	}
	if len(inner) > 0 && !slices.ContainsFunc(inner, func(c *Copy) bool { return c.Role == loop.Main }) {
		inner[0].Role = loop.Main
	}
}
