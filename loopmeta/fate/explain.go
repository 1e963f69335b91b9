package fate

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/loopmeta"
)

// explain adds the effects of the passes that ran before the vectorizer or
// removed the loop, and makes sure that the loop has a main copy.
func (j *joiner) explain(s *loopmeta.Source) {
	j.dropTraces(s)
	if !slices.ContainsFunc(j.BySource[s], func(c *Fate) bool { return c.Role == loop.Main }) {
		j.addLastKnown(s)
	}
	for _, c := range j.BySource[s] {
		claims := j.claims.on(s, c)
		switch {
		case c.Role != loop.Main:
		case c.Loop != nil:
			j.explainLoop(c, claims)
		case c.Attempt != nil && c.Attempt.Transformed():
		case len(claims) == 0 && j.findMerged(c):
		default:
			j.explainVanished(c, claims)
		}
	}
}

// dropTraces removes sites where only a scrap of the loop is left, such as its first test.
func (j *joiner) dropTraces(s *loopmeta.Source) {
	isTrace := func(c *Fate) bool {
		return c.Loop == nil && c.Attempt == nil && !slices.ContainsFunc(c.Outside, hasEffect) && len(j.claims.on(s, c)) == 0
	}
	if slices.ContainsFunc(j.BySource[s], func(c *Fate) bool { return !isTrace(c) }) {
		j.BySource[s] = slices.DeleteFunc(j.BySource[s], isTrace)
	}
}

func hasEffect(in *ir.Instruction) bool {
	return in.Op == "store" || in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm.lifetime.")
}

// addLastKnown adds the main copy of a loop that left no code, or only a remainder.
func (j *joiner) addLastKnown(s *loopmeta.Source) {
	if copies := j.BySource[s]; len(copies) > 0 {
		if c := copies[0]; c.Attempt != nil || len(c.Loop.Children) > 0 || !c.Cloned(marks.UnrollEpilogue) {
			// The loop that it followed is gone without a word, so it does all the work.
			c.Role = loop.Main
			return
		}
		j.addBeside(copies[0])
		return
	}
	if s.Kind == loopmeta.Generated {
		return
	}
	symbol := s.Instances[0].Function.Name
	if claims := j.claims.byStart[s.Start]; len(claims) > 0 && len(j.sources.StartingAt(s.Start)) == 1 {
		symbol = claims[len(claims)-1].Function
	}
	j.addVanished(loopmeta.Site{Source: s}, symbol)
}

func (j *joiner) explainLoop(c *Fate, claims []*claim) {
	var siblings []*Fate
	for _, other := range j.BySource[c.Source] {
		if other.Site == c.Site && other.Loop != nil {
			siblings = append(siblings, other)
		}
	}
	anyCloned := func(suffix marks.Suffix) bool {
		return slices.ContainsFunc(siblings, func(other *Fate) bool { return other.Cloned(suffix) })
	}
	deleted := slices.ContainsFunc(claims, func(cl *claim) bool { return cl.effect.Pass() == loop.PassDelete })
	for _, cl := range claims {
		switch effect := cl.effect.(type) {
		case loop.Idiom:
			// After a deletion, the call stands for another version of the loop, not for a part of this one.
			if !deleted && slices.Contains(j.idiomCalls(c), effect.Call) {
				c.apply(effect)
			}
		case loop.Peeled:
			if slices.ContainsFunc(siblings, (*Fate).peeled) {
				c.apply(effect)
			}
		case loop.Distributed, loop.Interchanged, loop.UnrolledAndJammed:
			if len(j.sources.StartingAt(c.Source.Start)) == 1 || effect.Pass() != loop.PassUnrollAndJam || len(c.Loop.Children) > 0 {
				c.apply(effect)
			}
		}
	}
	if anyCloned(marks.Unswitched) && slices.ContainsFunc(siblings, func(other *Fate) bool {
		return other != c && other.Role == loop.Main && other.Loop.Parent == c.Loop.Parent
	}) {
		c.apply(loop.Unswitched{})
	}
}

// peeled reports whether the copy's metadata bears out a claim of peeling. In clang 23, unrolling can
// leave a vector loop with no metadata, and nothing then speaks against the claim.
func (c *Fate) peeled() bool {
	if c.Shape == loopmeta.VectorBody && !c.Loop.Metadata().Exists() {
		return true
	}
	// A hint for after the vectorizer replaces all the metadata, in any release.
	if slices.ContainsFunc(c.Source.Instances, hasFollowUp) {
		return true
	}
	// Unrolling can leave the metadata on a branch in the middle.
	return slices.ContainsFunc(c.Loop.Blocks, func(b *ir.Block) bool {
		_, marked := b.Terminator().Attachment(marks.LoopNode).Property(marks.PeeledCount)
		return marked && b.Loop == c.Loop
	})
}

func hasFollowUp(i loopmeta.Instance) bool {
	_, has := i.Metadata.Property(marks.AfterVectorization)
	return has
}

func (j *joiner) explainVanished(c *Fate, claims []*claim) {
	if c.Source.Irreducible() && c.stillCycles() {
		return
	}
	first := func(wanted func(loop.Effect) bool) *claim {
		// Each inlining into one function has its own claim, in the order of the code.
		var found *claim
		for _, cl := range claims {
			if wanted(cl.effect) && (found == nil || found.placed) {
				found = cl
			}
		}
		return found
	}
	of := func(pass loop.Pass) *claim { return first(func(e loop.Effect) bool { return e.Pass() == pass }) }
	calls := j.idiomCalls(c)
	unrolled, idiom, deleted := first(isFullUnroll), of(loop.PassIdiom), of(loop.PassDelete)
	switch {
	case unrolled != nil && (calls == nil || idiom == nil || deleted == nil):
		unrolled.placed = true
		c.apply(unrolled.effect)
	case calls != nil:
		for _, call := range calls {
			c.apply(loop.Idiom{Call: call})
		}
	case idiom != nil:
		c.apply(idiom.effect)
	case deleted != nil:
		c.apply(deleted.effect)
	case of(loop.PassUnrollAndJam) != nil:
		c.apply(of(loop.PassUnrollAndJam).effect)
	case of(loop.PassPeel) != nil:
		c.apply(of(loop.PassPeel).effect)
		c.apply(loop.Deleted{Why: "all its iterations were peeled off"})
	case j.doubt(c) != "":
		c.Untraced = j.doubt(c)
	case len(c.Outside) > 0:
		c.apply(loop.Deleted{Why: "it runs too few times to stay a loop"})
	default:
		c.apply(loop.Deleted{Why: "it is never reached, or its result is unused"})
	}
}

// stillCycles reports whether a loop that can be entered in the middle still has its way back.
func (c *Fate) stillCycles() bool {
	return slices.ContainsFunc(c.Outside, func(in *ir.Instruction) bool {
		return in == in.Block.Terminator() && slices.ContainsFunc(in.Block.Succs, func(next *ir.Block) bool {
			return next.Index <= in.Block.Index && !next.Dominates(in.Block)
		})
	})
}
