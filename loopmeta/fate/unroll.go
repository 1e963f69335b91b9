package fate

import (
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// placeUnrolling gives each partial unrolling to a copy that shows it. The vector loop and its
// remainder share a position, and it is often the remainder that was unrolled.
func (j *joiner) placeUnrolling() {
	factor := func(c *claim) int { return c.Int("UnrollCount") }
	// A body repeated 8 times also has the names of one repeated 4 times.
	slices.SortStableFunc(j.claims.unrolls, func(a, b *claim) int { return factor(b) - factor(a) })
	give := func(c *claim, candidates []*Fate) {
		for _, candidate := range candidates {
			if !c.placed && len(candidate.Effects) == 0 && candidate.repeats(factor(c)) {
				candidate.apply(c.effect)
				c.placed = true
			}
		}
	}
	for _, c := range j.claims.unrolls {
		if c.early {
			j.placeEarly(c)
		}
		give(c, j.startingAt(c.Function, c.Position))
	}
	for _, c := range j.claims.unrolls {
		if !c.placed {
			give(c, slices.DeleteFunc(slices.Clone(j.held[c.Function]), func(candidate *Fate) bool {
				return candidate.Loop == nil || candidate.KeepsPosition()
			}))
		}
	}
}

// placeEarly handles `#pragma unroll N` on clang 15, which obeys it before it inlines and vectorizes.
// All later copies then descend from the unrolled loop, though they have lost its names.
func (j *joiner) placeEarly(cl *claim) {
	unrolled, _ := cl.effect.(loop.Unrolled)
	for _, s := range j.sources.StartingAt(cl.Position) {
		if len(s.Instances) == 0 {
			continue
		}
		if _, asked := s.Instances[0].Metadata.Property(marks.UnrollCount); !asked {
			continue
		}
		for _, c := range j.remarked[s] {
			if c.Loop != nil && c.Role == loop.Main && c.passedThrough(cl.Function) {
				unrolled.Early = c.Attempt != nil && c.Attempt.Transformed()
				c.apply(unrolled)
			}
		}
	}
}

// repeats reports whether the loop holds its body factor times. The unroller
// numbers its clones, so the values for the next iteration end in ".factor-1".
func (c *Fate) repeats(factor int) bool {
	if c.Loop == nil {
		return false
	}
	last := strconv.Itoa(factor - 1)
	cloned := func(name string) bool {
		return strings.HasPrefix(name[strings.LastIndexByte(name, '.')+1:], last) && cloneDepth(name) > cloneDepth(c.Loop.Header.Name)
	}
	for _, latch := range c.Loop.Latches {
		if cloned(latch.Name) || slices.ContainsFunc(latch.Terminator().Operands(), func(o ir.Operand) bool { return cloned(o.Value) }) {
			return true
		}
	}
	for _, phi := range c.Loop.Phis() {
		for _, edge := range phi.Incoming() {
			if def := c.Function.Def(edge.Value); def != nil && def.Op != "phi" && c.Loop.Contains(def.Block) && cloned(def.Name) {
				return true
			}
		}
	}
	return false
}

// cloneDepth counts the numbers at the end of a name such as "inc.i.2.7".
func cloneDepth(name string) int {
	depth := 0
	for _, part := range slices.Backward(strings.Split(name, ".")[1:]) {
		if _, err := strconv.Atoi(part); err != nil {
			break
		}
		depth++
	}
	return depth
}

func isFullUnroll(effect loop.Effect) bool {
	unrolled, ok := effect.(loop.Unrolled)
	return ok && unrolled.Full
}
