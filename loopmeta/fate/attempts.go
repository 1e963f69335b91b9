package fate

import (
	"fmt"
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// placeAttempts matches the vectorizer's visits to copies: first those at a loop's own
// start, then the rest, which loops without metadata leave at some place before them.
func (j *joiner) placeAttempts(attempts []*remarks.Attempt) {
	left := place(attempts, (*Fate).fit, func(a *remarks.Attempt) []*Fate {
		return slices.DeleteFunc(j.startingAt(a.Function, a.Position), func(c *Fate) bool { return !c.awaits(a) })
	})
	left = place(left, (*Fate).fit, func(a *remarks.Attempt) []*Fate {
		return slices.DeleteFunc(slices.Clone(j.held[a.Function]), func(c *Fate) bool { return !c.near(a) })
	})
	// The loops of the other visits were later unrolled away.
	left = place(left, (*Fate).vectorCode, func(a *remarks.Attempt) []*Fate {
		return slices.DeleteFunc(j.copiesAround(a), func(c *Fate) bool { return c.Loop != nil })
	})
	for _, a := range left {
		if a.Transformed() && !j.placeRegenerated(a) {
			j.addFolded(a)
		}
	}
	// A loop that was cloned after the vectorizer's visit shares its verdict.
	shared := map[string]bool{}
	for _, a := range attempts {
		if key := likeness(a); !shared[key] {
			shared[key] = true
			for _, c := range j.startingAt(a.Function, a.Position) {
				if c.awaits(a) {
					c.Attempt = a
				}
			}
		}
	}
}

// startingAt returns a function's copies of the loops that start at p, in the order of the code.
func (j *joiner) startingAt(function string, p loop.Position) []*Fate {
	var copies []*Fate
	for _, s := range j.sources.StartingAt(p) {
		for _, c := range j.remarked[s] {
			if c.Symbol == function {
				copies = append(copies, c)
			}
		}
	}
	return copies
}

// awaits reports whether the copy is a loop that such a visit leaves behind, and has none yet.
func (c *Fate) awaits(a *remarks.Attempt) bool {
	if c.Attempt != nil || c.Loop == nil || len(c.Loop.Children) > 0 {
		return false
	}
	if a.Transformed() {
		// Where the vector loop was unrolled, its remainder has the same name.
		return c.Shape == loopmeta.VectorBody && !marks.UnrollRemainder(c.Loop.Header.Name) && c.stepsBy(a.Width*a.Interleave, a.Scalable)
	}
	return c.Shape == loopmeta.Scalar && c.Role != loop.Remainder && (c.Main == nil || c.Cloned(marks.VersionedOff))
}

// blocksAhead covers the checks and preheaders that the vectorizer puts between a loop and the branch that led to it.
const blocksAhead = 8

// near reports whether a visit's position is one that LLVM gives to the copy when it has no metadata.
func (c *Fate) near(a *remarks.Attempt) bool {
	if !c.awaits(a) {
		return false
	}
	if c.Regenerated {
		return true
	}
	for b, n := c.Loop.Header, 0; b != nil && n < blocksAhead; b, n = b.Dominator(), n+1 {
		if place := b.Terminator().Location; place != nil && place.Position == a.Position {
			return true
		}
	}
	return c.remarkedAs.Kind != loopmeta.Statement || c.remarkedAs.Holds(a.Position) || c.blamed(a) > 0
}

// place gives each visit to the free candidate that bears it out best, the first among equals, and returns the
// visits that are left. A loop that is inlined many times gets many like visits, which share one ranking.
func place(attempts []*remarks.Attempt, fit func(*Fate, *remarks.Attempt) int, candidates func(*remarks.Attempt) []*Fate) (left []*remarks.Attempt) {
	rankings := map[string][]*Fate{}
	for _, a := range attempts {
		key := likeness(a)
		ranked, known := rankings[key]
		if !known {
			if ranked = candidates(a); len(ranked) > 1 {
				fits := map[*Fate]int{}
				for _, c := range ranked {
					fits[c] = fit(c, a)
				}
				slices.SortStableFunc(ranked, func(x, y *Fate) int { return fits[y] - fits[x] })
			}
		}
		for len(ranked) > 0 && ranked[0].Attempt != nil {
			ranked = ranked[1:]
		}
		if rankings[key] = ranked; len(ranked) > 0 {
			ranked[0].Attempt = a
		} else {
			left = append(left, a)
		}
	}
	return left
}

// likeness is the same for visits that no copy's code can tell apart.
func likeness(a *remarks.Attempt) string {
	key := fmt.Appendln(nil, a.Function, a.Position, a.Width, a.Interleave, a.Scalable)
	for _, r := range a.Remarks {
		key = fmt.Appendln(key, r.Position)
	}
	return string(key)
}

func (c *Fate) fit(a *remarks.Attempt) int {
	if !a.Transformed() {
		return c.blamed(a)
	}
	fit := 0
	for in := range c.Loop.Instructions() {
		if v, ok := ir.Vector(in.Type()); ok && v.Lanes == a.Width {
			fit = 2
			break
		}
	}
	if step, ok := c.vectorStep(); ok && step == a.Width*a.Interleave {
		fit++
	}
	return fit
}

// blamed counts the statements that the visit's remarks point at, and that the copy holds.
func (c *Fate) blamed(a *remarks.Attempt) int {
	pending := map[loop.Position]bool{}
	for _, r := range a.Remarks {
		if r.Position != a.Position {
			pending[r.Position] = true
		}
	}
	named := len(pending)
	for in := range c.Loop.Instructions() {
		if in.Location != nil {
			delete(pending, in.Location.Position)
		}
	}
	return named - len(pending)
}

// vectorStep returns the constant by which the vector loop's index advances, unrolling included.
func (c *Fate) vectorStep() (int, bool) {
	for _, phi := range c.Loop.Phis() {
		if !marks.VectorIndex.Starts(phi.Name) {
			continue
		}
		for _, edge := range phi.Incoming() {
			next := c.Function.Def(edge.Value)
			if next == nil || next.Op != "add" || !c.Loop.Contains(edge.From) {
				continue
			}
			if operands := next.Operands(); len(operands) == 2 && operands[0].Value == phi.Name {
				step, ok := operands[1].Int()
				return int(step), ok
			}
		}
	}
	return 0, false
}

func (c *Fate) stepsBy(elements int, scalable bool) bool {
	step, known := c.vectorStep()
	return !known || scalable || step%elements == 0
}

// placeRegenerated handles a vector loop of Polly's that was unrolled away, as those over one tile often are.
// It has no position, but its code lies in front of its remainder, or else in the loop that was around it.
func (j *joiner) placeRegenerated(a *remarks.Attempt) bool {
	for _, c := range j.held[a.Function] {
		if !a.Vectorized() || !c.Regenerated || c.Role != loop.Main || c.Attempt != nil || c.Loop == nil || len(c.Loop.Children) > 0 {
			continue
		}
		around := c.Loop
		if loopmeta.WasVectorized(c.Loop) && c.Loop.Parent != nil {
			around = c.Loop.Parent
		}
		folded := Fate{Descendant: &loopmeta.Descendant{Site: c.Site, Role: loop.Main, Regenerated: true}, Symbol: c.Symbol, Attempt: a, remarkedAs: c.remarkedAs}
		folded.Outside = slices.DeleteFunc(slices.Collect(around.Instructions()), func(in *ir.Instruction) bool { return in.Block.Loop != around })
		if folded.vectorCode(a) == 0 {
			continue
		}
		if around == c.Loop {
			c.Attempt = a
		} else {
			c.Role, c.Main = loop.Remainder, j.add(&folded).Descendant
		}
		return true
	}
	return false
}

// copiesAround returns the copies of the loop whose text holds a visit's position.
func (j *joiner) copiesAround(a *remarks.Attempt) []*Fate {
	if s := j.sources.At(a.Position); s != nil {
		return j.startingAt(a.Function, s.Start)
	}
	return nil
}

// addFolded adds the copy for a vector loop that only its visit tells of.
func (j *joiner) addFolded(a *remarks.Attempt) {
	switch s, copies := j.sources.At(a.Position), j.copiesAround(a); {
	case s == nil:
		j.Unplaced = append(j.Unplaced, a)
	case len(copies) == 0:
		j.addVanished(loopmeta.Site{Source: s, Function: j.optimized.Function(a.Function)}, a.Function).Attempt = a
	default:
		if i := slices.IndexFunc(copies, func(c *Fate) bool { return c.Role == loop.Main && c.Loop != nil && c.Attempt == nil }); a.Dead && i >= 0 {
			copies[i].Role = loop.Remainder
		}
		// Its remainder, if one is left, marks the site.
		sibling := copies[max(0, slices.IndexFunc(copies, func(c *Fate) bool { return c.Role != loop.Main && c.Main == nil }))]
		folded := j.addBeside(sibling)
		folded.Attempt = a
		for _, c := range copies {
			if c.Site == folded.Site && c.Role != loop.Main && c.Main == nil {
				c.Main = folded.Descendant
			}
		}
	}
}

// vectorCode counts the straight-line instructions that have the visit's width.
func (c *Fate) vectorCode(a *remarks.Attempt) int {
	count := 0
	for _, in := range c.Outside {
		if v, ok := ir.Vector(in.Type()); ok && v.Lanes == a.Width {
			count++
		}
	}
	return count
}
