package vector

import (
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/marks"
	"loopls/loop"
)

// wrongCode finds a dependence that is shorter than the iterations which now run at once.
func (p *planReader) wrongCode() *loop.Warning {
	_, assumesSafety := p.hint(marks.ParallelAccesses)
	_, interleaves := p.hint(marks.InterleaveCount)
	if !assumesSafety && !interleaves {
		return nil
	}
	found := p.writtenDependences()
	if p.Remainder != nil {
		scalar := p.ofLoop(p.Remainder, p.RemainderUnrolled)
		found = append(found, dependences(scalar.facts, scalar.accessed())...)
	}
	for _, d := range found {
		if !d.backward || d.distance >= int64(p.elements()) || d.first.HasVariableStep() || !p.survives(d.first) || !p.survives(d.second) {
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
