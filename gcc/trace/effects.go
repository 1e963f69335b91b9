package trace

import (
	"slices"
	"strconv"
	"strings"

	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/loop"
)

// reshape adds to the main copies of one site what the passes did that left them loops.
func (f *function) reshape(copies []*Copy) {
	site := copies[0].Site
	said := f.claimsOf(site.Source)
	mains := slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool { return c.Role != loop.Main })
	for _, c := range mains {
		add := func(holds bool, effect loop.Effect) {
			if holds {
				c.Effects = append(c.Effects, effect)
			}
		}
		split, _ := said.event(dump.Distributed)
		jammed, isJammed := said.event(dump.Jammed)
		peeled, isPeeled := said.event(dump.Peeled)
		factor := f.unrolling(c)
		_, constant := site.Source.Trip.Constant()
		for _, call := range libraryCalls(f.straight(site)) {
			add(said.callsLibrary() && c.Loop != nil, loop.Idiom{Call: call})
		}
		add(split.Count > 1, loop.Distributed{})
		add(isJammed, loop.UnrolledAndJammed{Factor: jammed.Count})
		add(isPeeled, loop.Peeled{Count: peeled.Count})
		add(len(mains) > 1 && said.has(dump.Unswitched), loop.Unswitched{})
		add(said.has(dump.Interchanged) || site.Parent != nil && f.claimsOf(site.Parent.Source).has(dump.Interchanged), loop.Interchanged{})
		add(factor > 1, loop.Unrolled{Factor: factor, Runtime: !constant})
	}
}

// unrolling returns how many times the copy's cycle repeats its body, by a message that its code bears out.
func (f *function) unrolling(c *Copy) (factor int) {
	if c.Loop == nil {
		return 0
	}
	repeats, most := map[loop.Position]int{}, 0
	for _, in := range c.Loop.Own {
		repeats[in.Position]++
		most = max(most, repeats[in.Position])
	}
	for _, e := range f.claimsOf(c.Source).events {
		if e.Kind == dump.Unrolled && e.Count+1 <= most {
			factor = max(factor, e.Count+1)
		}
	}
	return factor
}

var libraryFunctions = []string{"memset", "memcpy", "memmove"}

func libraryCalls(code []*assembly.Instruction) (calls []string) {
	for _, in := range code {
		if callee, _ := in.Callee(); slices.Contains(libraryFunctions, callee) && !slices.Contains(calls, callee) {
			calls = append(calls, callee)
		}
	}
	return calls
}

// closedForms are what GCC puts in place of a loop without a word: a function, or a part of a pattern's name.
var closedForms = []string{"strlen", "rawmemchr", "popcount", "clz", "ctz"}

// vanished explains a site that has code, but no cycle. It returns nothing for stray instructions.
func (f *function) vanished(site *Site) []*Copy {
	said, c := f.claimsOf(site.Source), f.newCopy(site, nil, loop.Main)
	// An instruction that was moved can keep its position and lose its scope.
	elsewhere := slices.ContainsFunc(f.sites, func(other *Site) bool { return other.Source == site.Source && len(other.Loops) > 0 })
	if !f.isOwnScope(site) && slices.ContainsFunc(f.sites, func(other *Site) bool { return other.Source == site.Source && f.isOwnScope(other) }) {
		return nil
	}
	unrolled, isUnrolled := said.event(dump.FullyUnrolled)
	calls := libraryCalls(site.Code)
	switch {
	case said.callsLibrary() || len(said.attempts) == 0 && !said.vanishes() && f.isInReplacedNest(site):
		if len(calls) == 0 {
			calls = []string{""} // GCC wrote the call out again, so only the source says which it was.
		}
		for _, call := range calls {
			c.Effects = append(c.Effects, loop.Idiom{Call: call})
		}
	case f.sharesCycle(site) && !said.vanishes():
		c.Repeats, c.Attempt = true, said.refusal(nil)
	case elsewhere && (!said.vanishes() || len(c.Body) <= strayCode):
		return nil
	case isUnrolled:
		c.Effects = append(c.Effects, loop.Unrolled{Full: true, Factor: unrolled.Count})
	case said.has(dump.RunsOnce):
		c.Effects = append(c.Effects, loop.Deleted{Why: "it runs too few times to stay a loop"})
	case f.branchesInCycle(site):
		// GCC joins a loop with the one around it if both start alike, and nothing tells that from a loop that became an `if`.
		c.Repeats, c.Faint = true, true
	default:
		c.Effects = append(c.Effects, closedForm(c.Body))
		c.Faint = c.Effects[0].Pass() == loop.PassDelete
	}
	return []*Copy{c}
}

// dropped returns a copy for an announced vector loop that no code bears out, while each cycle of the loop has its refusal.
// Unswitching can leave a version that only counts, which is vectorized before it is found to be dead.
func (f *function) dropped(site *Site) []*Copy {
	said := f.claimsOf(site.Source)
	if !said.succeeded() || slices.ContainsFunc(said.attempts, func(a *dump.Attempt) bool { return a.Plan != nil && said.given[a] }) {
		return nil
	}
	said.success(0)
	return []*Copy{{Site: site, Role: loop.Main, Effects: []loop.Effect{loop.Deleted{Why: "no code is left of the version that GCC vectorized"}}}}
}

// strayCode is the most instructions that a loop's entry test leaves behind: a move, a comparison and a branch.
const strayCode = 3

func closedForm(code []*assembly.Instruction) loop.Effect {
	for _, in := range code {
		callee, _ := in.Callee()
		for _, name := range closedForms {
			if callee == name || strings.HasPrefix(callee, "__"+name) || strings.Contains(in.Pattern, name) {
				return loop.Idiom{Call: name}
			}
		}
	}
	return loop.Deleted{Why: "GCC gets its result without a loop"}
}

// isOwnScope reports whether the site lies in the function in which its loop is written.
func (f *function) isOwnScope(site *Site) bool {
	if site.Scope != nil {
		return dump.LastName(site.Scope.Name) == dump.LastName(site.Source.Function)
	}
	name := dump.LastName(site.Source.Function)
	symbol, _, _ := strings.Cut(f.Symbol, ".")
	// A mangled name has its length before it, and an OpenMP clone has a prefix.
	return name == "" || strings.TrimPrefix(symbol, "_") == name || symbol == name ||
		strings.Contains(symbol, strconv.Itoa(len(name))+name) || strings.HasPrefix(symbol, "_ZGV") && strings.HasSuffix(symbol, "_"+name)
}

func (f *function) isInReplacedNest(site *Site) bool {
	return site.Parent != nil && len(site.Parent.Loops) == 0 && (f.claimsOf(site.Parent.Source).callsLibrary() || f.isInReplacedNest(site.Parent))
}

func (f *function) branchesInCycle(site *Site) bool {
	return slices.ContainsFunc(site.Code, func(in *assembly.Instruction) bool {
		return f.loopOf[in] != nil && slices.ContainsFunc(f.loopOf[in].Branches, func(branch *assembly.Instruction) bool {
			return branch == in || branch.Position == in.Position
		})
	})
}

// sharesCycle reports whether the site may go round in a cycle of another. Two nested loops that start
// with the same block are one cycle, and the source's loop is not proven gone while it branches in one.
func (f *function) sharesCycle(site *Site) bool {
	refused := f.claimsOf(site.Source).left(false) > 0
	return slices.ContainsFunc(site.Code, func(in *assembly.Instruction) bool {
		l := f.loopOf[in]
		if l == nil {
			return false
		}
		if owner := f.owner[l]; !site.holds(owner) {
			secondWayRound := len(l.Latches) > 1 && slices.Contains(l.Latches, in) || l.Parent != nil && f.owner[l.Parent] == owner
			return refused || secondWayRound
		}
		return refused || f.siteOf[in] == site && slices.Contains(l.Exits, in) && l.Forks()
	})
}
