package report

import (
	"cmp"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

// leftovers are the loops that have no pair in their own unit. A loop that is gone may have been deleted,
// which is no loss. But its work may also live on: in another file, in a rewritten loop, or fused into a neighbor.
type leftovers struct {
	gone, added []loop.InUnit
	pairs       map[scope][]loopPair      // The loops that have a pair, by where they were.
	edited      map[*loop.Unit][]loopPair // Those of them whose body has changed, by the baseline's unit.
	newCallees  map[caller][]loop.InUnit  // Those of them that a function inlines, and did not before.
	successors  map[*loop.Unit]*loop.Unit // The unit of this run for one of the baseline.
	before      map[function]bool         // The functions with loops in the baseline,
	after       map[function]bool         // and in this run.
}

type loopPair struct{ was, is loop.InUnit }

type function struct{ file, name string }

// A caller is a function of one of the baseline's units, by the name that copies give it.
type caller struct {
	unit *loop.Unit
	name string
}

// A scope is a function in one unit.
type scope struct {
	unit *loop.Unit
	function
}

func functionOf(l loop.InUnit) function { return function{l.File, l.Function} }

func scopeOf(l loop.InUnit) scope { return scope{l.Unit, functionOf(l)} }

func newLeftovers(baseline, units []loop.Unit) *leftovers {
	return &leftovers{
		pairs: map[scope][]loopPair{}, edited: map[*loop.Unit][]loopPair{}, successors: map[*loop.Unit]*loop.Unit{},
		newCallees: map[caller][]loop.InUnit{}, before: functionsOf(baseline), after: functionsOf(units),
	}
}

func functionsOf(units []loop.Unit) map[function]bool {
	set := map[function]bool{}
	for _, u := range units {
		for _, l := range u.Loops {
			set[function{l.File, l.Function}] = true
		}
	}
	return set
}

func (r *leftovers) notePair(p loopPair) {
	r.pairs[scopeOf(p.was)] = append(r.pairs[scopeOf(p.was)], p)
	if p.was.Sketch.Body != p.is.Sketch.Body {
		r.edited[p.was.Unit] = append(r.edited[p.was.Unit], p)
	}
	for _, c := range p.is.MainCopies() {
		if !slices.ContainsFunc(p.was.Copies, func(old loop.Copy) bool { return old.Function == c.Function }) {
			there := p.is
			there.Copies = lists.Filter(there.Copies, func(other loop.Copy) bool { return other.Function == c.Function })
			r.newCallees[caller{p.was.Unit, c.Function}] = append(r.newCallees[caller{p.was.Unit, c.Function}], there)
		}
	}
}

func loopsOf(u *loop.Unit) []loop.InUnit {
	return lists.Map(u.Loops, func(l loop.Loop) loop.InUnit { return loop.InUnit{Loop: l, Unit: u} })
}

// compareLeftovers follows the loops that are gone, and names those that the gate could not judge.
func (c *Comparison) compareLeftovers(rest *leftovers) {
	// The surest first: the same text in a function of the same name, then the same name, then only a like text.
	c.followMoves(rest, func(l loop.InUnit) matchKey {
		return matchKey{home{function: l.Function}, l.Sketch.Header, l.Sketch.Body}
	})
	c.followMoves(rest, func(l loop.InUnit) matchKey { return matchKey{home: home{function: l.Function}} })
	c.followMoves(rest, func(loop.InUnit) matchKey { return matchKey{} })

	var removed []string
	heirs := map[loop.Position]bool{}
	gone, added := map[scope][]loop.InUnit{}, byFunction(rest.added)
	for _, l := range rest.gone {
		gone[scopeOf(l)] = append(gone[scopeOf(l)], l)
	}
	for _, l := range rest.gone {
		if heir, found := rest.heirOf(l, gone[scopeOf(l)], added); found && !c.becameCall(l, heir) && c.addInherited(l, heir) {
			heirs[heir.Position] = true
		} else {
			removed = append(removed, l.Place()+" in "+l.Function)
		}
	}
	unjudged := lists.Filter(rest.added, func(l loop.InUnit) bool { return !heirs[l.Position] })
	c.note("loops of the baseline that are gone: ", removed)
	c.note("new loops, which have nothing to be compared with: ", lists.Map(unjudged, loop.InUnit.Place))
}

// byFunction lists each loop under the function that it is written in, and under those that it is inlined in.
func byFunction(loops []loop.InUnit) map[string][]loop.InUnit {
	groups := map[string][]loop.InUnit{}
	for _, l := range loops {
		names := append(lists.Map(l.Copies, func(c loop.Copy) string { return c.Function }), l.Function)
		for _, name := range lists.Distinct(names) {
			groups[name] = append(groups[name], l)
		}
	}
	return groups
}

// mostMoves keeps the search linear. It is more loops than one commit moves and edits by hand.
const mostMoves = 256

// followMoves pairs the leftovers that have the same key and are one loop in two files, the most alike first.
func (c *Comparison) followMoves(rest *leftovers, key func(loop.InUnit) matchKey) {
	type move struct {
		old, now, builds int
		score            float64
	}
	added := map[matchKey][]int{}
	for i, l := range rest.added {
		added[key(l)] = append(added[key(l)], i)
	}
	var moves []move
	for old, was := range rest.gone {
		candidates := added[key(was)]
		for _, now := range candidates[:min(len(candidates), mostMoves)] {
			if is := rest.added[now]; rest.isMove(was, is) {
				moves = append(moves, move{old, now, buildLikeness(was.Unit, is.Unit), resemblance(was.Loop, is.Loop)})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Or(cmp.Compare(b.score, a.score), b.builds-a.builds) })
	for _, m := range moves {
		if was, is := rest.gone[m.old], rest.added[m.now]; was.Unit != nil && is.Unit != nil {
			c.addPair(was, is, rest)
			rest.gone[m.old], rest.added[m.now] = loop.InUnit{}, loop.InUnit{}
		}
	}
	paired := func(l loop.InUnit) bool { return l.Unit == nil }
	rest.gone, rest.added = slices.DeleteFunc(rest.gone, paired), slices.DeleteFunc(rest.added, paired)
}

// isMove reports whether a new loop can be an old one that has left its file or its function.
func (r *leftovers) isMove(was, is loop.InUnit) bool {
	if !sameTarget(was.Unit, is.Unit) || !sketched(was.Loop) || !sketched(is.Loop) {
		return false
	}
	if was.Function == is.Function && sameText(was.Loop, is.Loop) {
		// A header's loop that has stayed where it was has only moved with a caller.
		return was.File != is.File || shareACaller(was.Loop, is.Loop)
	}
	common, kept := was.Sketch.Likeness(is.Sketch)
	withFunction := r.functionMoved(was, is) && (was.Sketch.Header == is.Sketch.Header || common >= alikeAlone)
	written := was.Origin == loop.Written && is.Origin == loop.Written
	intoNewFunction := written && was.File != is.File && !r.before[functionOf(is)] && common >= alike && kept >= mostlyKept
	return (withFunction || intoNewFunction) && isOuter(was) == isOuter(is)
}

func shareACaller(a, b loop.Loop) bool {
	return slices.ContainsFunc(a.Copies, func(c loop.Copy) bool {
		return slices.ContainsFunc(b.Copies, func(d loop.Copy) bool { return c.Function == d.Function })
	})
}

func sameTarget(a, b *loop.Unit) bool {
	return TargetName(*a) == TargetName(*b) && Family(*a) == Family(*b)
}

// functionMoved reports whether a function has left one file, and one of its name has come to another. Each program has its own main.
func (r *leftovers) functionMoved(was, is loop.InUnit) bool {
	return was.Function == is.Function && was.Function != "main" && !r.after[functionOf(was)] && !r.before[functionOf(is)]
}

func isOuter(l loop.InUnit) bool {
	return slices.ContainsFunc(l.Unit.Loops, func(inner loop.Loop) bool {
		return inner.Depth > l.Depth && inner.File == l.File && l.Compare(inner.Position) < 0 && inner.Compare(l.End) <= 0
	})
}
