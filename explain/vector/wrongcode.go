package vector

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// wrongCode finds a certain dependence whose two accesses now run in the wrong order.
func (p *planReader) wrongCode() *loop.Warning {
	_, assumesSafety := p.hint(marks.ParallelAccesses)
	_, interleaves := p.hint(marks.InterleaveCount)
	if !assumesSafety && !interleaves {
		return nil
	}
	var found []dependence
	// Where steps differ, clang's own analysis refuses the loop or checks at run time.
	anySteps := assumesSafety && !p.checksMemory
	passes := p.passes()
	p.askSource(func(source *facts.Loop) { found = p.reversedInSource(source, anySteps, passes) })
	for _, d := range append(found, p.reversedInRemainder()...) {
		if !p.isPerformed(d.first) || !p.isPerformed(d.second) || p.keepsLaneOrder(d) {
			continue
		}
		culprit := "`interleave_count`"
		if assumesSafety && slices.ContainsFunc(p.Pragmas, func(pragma Pragma) bool { return strings.HasPrefix(pragma.Text, "omp") }) {
			culprit = "`omp simd`"
		} else if assumesSafety {
			culprit = "`assume_safety`"
		}
		first, second := p.spell(d.first.Instruction), p.spell(d.second.Instruction)
		return p.warn(d.second.Instruction, loop.WrongCode,
			fmt.Sprintf("%s gives wrong results: %s, but %d iterations now run at once", culprit, d.words(first, second), p.elements()))
	}
	return nil
}

// isPerformed is survives, but allows for an access that was merged with another on its line.
func (p *planReader) isPerformed(a facts.Access) bool {
	return p.survives(a) || slices.ContainsFunc(p.accessed(), func(b facts.Access) bool {
		return b.Store == a.Store && place(b.Instruction) == lineOf(a.Instruction)
	})
}

// keepsLaneOrder reports whether both ends of a dependence lie in the blocks that a condition runs for one lane after another.
func (p *planReader) keepsLaneOrder(d dependence) bool {
	performs := func(generated, written facts.Access) bool {
		return generated.Store == written.Store && place(generated.Instruction) == place(written.Instruction)
	}
	return slices.ContainsFunc(p.accessed(), func(a facts.Access) bool {
		return marks.LaneBlock.Starts(a.Block.Name) && !isVector(a.Instruction) && performs(a, d.first) &&
			slices.ContainsFunc(p.accessed(), func(b facts.Access) bool {
				return b.Block == a.Block && !isVector(b.Instruction) && performs(b, d.second)
			})
	})
}

// passes says which iterations run at once. They are counted from the first that was not peeled.
type passes struct {
	size, end                 int64 // Of a pass of the vector body, and the first iteration that it leaves over.
	epilogueSize, epilogueEnd int64
}

func (p *planReader) passes() passes {
	all := passes{size: int64(p.elements() * max(p.earlyUnrolled, 1)), end: math.MaxInt64}
	most, bounded := p.writtenTrip().Greatest()
	if !bounded || p.plan.Tail == loop.MaskedTail {
		return all
	}
	available := int64(most - p.plan.Reserved)
	all.end = available - available%all.size
	if all.epilogueSize = int64(p.plan.EpilogueWidth); all.epilogueSize > 0 {
		all.epilogueEnd = available - available%all.epilogueSize
	}
	return all
}

// together reports whether an iteration shares a pass with a later one.
func (all passes) together(earlier, later int64) bool {
	if later < all.end {
		return earlier/all.size == later/all.size
	}
	return later < all.epilogueEnd && earlier/all.epilogueSize == later/all.epilogueSize
}

// reversedInSource returns the dependences of the loop as written that one pass of the vector body
// holds both ends of, with the later one first. The shortest come first.
func (p *planReader) reversedInSource(source *facts.Loop, anySteps bool, passes passes) (found []dependence) {
	body, _ := facts.BodyStart(p.Source)
	order := bodyOrder{Loop: source.IR, generated: p.accessed()}
	if p.entry != nil {
		order.rotatedExit = p.rotatedExit(source, body)
	} else if body != source.IR.Header {
		order.rotatedExit = source.IR.Header
	}
	accesses := firstIteration(source.AllAccesses(), 1)
	for _, first := range accesses {
		for _, second := range accesses {
			judged := first.Step.Equal(second.Step) && !first.IsUniform() || anySteps && !first.Step.Equal(second.Step)
			if !first.Store && !second.Store || !judged || !order.precedes(second.Instruction, first.Instruction) {
				continue
			}
			for m := range source.Meetings(first, second, passes.size) {
				from := m.Iteration - order.lag(first.Block) - int64(p.peeled)
				to := m.Iteration + m.Distance - order.lag(second.Block) - int64(p.peeled)
				if m.Distance > 0 && 0 <= from && from < to && passes.together(from, to) {
					found = append(found, dependence{first: first, second: second, distance: m.Distance, backward: true})
					break
				}
			}
		}
	}
	slices.SortStableFunc(found, func(x, y dependence) int {
		return cmp.Or(cmp.Compare(x.distance, y.distance), count(x.second.Store)-count(y.second.Store))
	})
	return found
}

// reversedInRemainder reads the optimized scalar loop, which also shows the accesses of inlined functions.
func (p *planReader) reversedInRemainder() []dependence {
	if p.Remainder == nil {
		return nil
	}
	scalar := p.ofLoop(p.Remainder, p.RemainderUnrolled)
	return slices.DeleteFunc(dependences(scalar.facts, scalar.accessed()), func(d dependence) bool {
		isCertain := scalar.facts.Dependence(d.first, d.second).Certainty == facts.Certain
		return !isCertain || !d.backward || d.distance >= int64(p.elements()) || d.first.HasVariableStep()
	})
}

// A bodyOrder is the order of a source loop's instructions after rotation.
type bodyOrder struct {
	*ir.Loop
	rotatedExit *ir.Block // Nil if the loop is as written.
	generated   []facts.Access
}

// lag is 1 for a block that runs at the end of the pass before its own.
func (o bodyOrder) lag(b *ir.Block) int64 {
	return int64(count(o.rotatedExit != nil && (b == o.rotatedExit || !o.rotatedExit.Dominates(b))))
}

func (o bodyOrder) precedes(a, b *ir.Instruction) bool {
	if o.lag(a.Block) != o.lag(b.Block) {
		return o.lag(a.Block) == 0
	}
	if o.Precedes(a, b) || o.Precedes(b, a) {
		return o.Precedes(a, b)
	}
	// The two arms of an if both run in vector code, in the order that the vectorizer chose.
	index := func(in *ir.Instruction) int {
		return slices.IndexFunc(o.generated, func(g facts.Access) bool { return g.Store == (in.Op == "store") && place(g.Instruction) == place(in) })
	}
	if index(a) < 0 || index(b) < 0 {
		return a.Op == "load" && b.Op == "store" // The arms were merged into one load and one store.
	}
	return index(a) < index(b)
}
