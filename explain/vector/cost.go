package vector

import (
	"loopls/llvm/ir"
	"loopls/loop"
)

var hugeTypes = map[string]string{"x86_fp80": "long double", "fp128": "long double", "i128": "__int128"}

func (s *study) cost() *loop.Reason {
	if s.symptom(loop.Stride) != nil {
		return s.blame(nil, loop.NotProfitable, "it would take too many run-time checks that its indexes do not wrap")
	}
	if s.symptom(loop.NotProfitable) == nil {
		return nil
	}
	if s.said("CantVersionLoopWithOptForSize", "NoTailLoopWithOptForSize") {
		return s.sizeLimit()
	}
	if s.said("LowTripCount", "SingleIterationLoop") {
		return detailed(s.blame(nil, loop.NotProfitable, "too few iterations"), loop.FewIterations)
	}
	const verdict = "clang estimates no gain"
	if in, burden := s.burden(); in != nil {
		r := s.blame(in, loop.NotProfitable, verdict+"; "+burden)
		if _, _, isAccess := memoryOperation(in); isAccess && s.spell(in) != "" {
			r.Subjects = parsed(s.spell(in))
		}
		return r
	}
	return s.blame(nil, loop.NotProfitable, verdict)
}

// sizeLimit explains a loop that may not grow. clang treats one with few iterations as it treats all under -Os.
func (s *study) sizeLimit() *loop.Reason {
	need := "a scalar remainder"
	if s.said("CantVersionLoopWithOptForSize") {
		need = "run-time checks"
	}
	if s.functionIs("optsize") || s.functionIs("minsize") {
		setting := "-Os"
		if s.functionIs("cold") {
			setting = "cold"
		} else if s.functionIs("minsize") {
			setting = "-Oz"
		}
		return s.blame(nil, loop.Disabled, quote(setting)+" leaves no room for "+need, setting)
	}
	return detailed(s.blame(nil, loop.NotProfitable, "too few iterations to pay for "+need), loop.FewIterations)
}

// burden returns the operation that is dearest as vector code. The cost model does not name one,
// so this is said beside its verdict and not as its cause.
func (s *study) burden() (*ir.Instruction, string) {
	var worst *ir.Instruction
	var words string
	rank := 0
	consider := func(weight int, in *ir.Instruction, text string) {
		if weight > rank {
			rank, worst, words = weight, in, text
		}
	}
	for _, in := range s.code {
		if kind := in.Type(); hugeTypes[kind] != "" {
			consider(6, in, "no vector holds a "+quote(hugeTypes[kind]))
		} else if in.Op == "switch" && s.change(s.of(operand(in, 0))) <= reloaded {
			consider(4, in, "every iteration would run all cases of a `switch` whose value never changes")
		} else if s.isScalarDivision(in) {
			consider(4, in, "the target has no vector instruction for "+either(s.expression(in), "integer division"))
		}
	}
	for _, a := range s.accessed() {
		stride, _ := a.step.constant()
		stride = max(stride, -stride) / int64(s.Unrolled)
		text := func() string { return s.mention(a, "an access") }
		switch {
		case !a.isRegular() && a.store:
			consider(5, a.Instruction, text()+" would be stored lane by lane")
		case !a.isRegular():
			consider(3, a.Instruction, text()+" would be a gather")
		case !a.store && a.isUniform() && !alwaysRuns(a.Instruction, s.Loop):
			consider(3, a.Instruction, text()+" is read only under a condition, so it would be a gather")
		case a.hasVariableStep() || stride > a.size():
			consider(2, a.Instruction, text()+" is not contiguous")
		case a.store && !alwaysRuns(a.Instruction, s.Loop):
			consider(1, a.Instruction, text()+" is stored only under a condition")
		}
	}
	return worst, words
}
