package vector

import (
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

var hugeTypes = map[string]string{"x86_fp80": "long double", "fp128": "long double", "i128": "__int128"}

func (e *explainer) cost() *loop.Reason {
	if e.symptom(loop.Stride) != nil {
		return e.blame(nil, loop.NotProfitable, "it would take too many run-time checks that its indexes do not wrap")
	}
	if e.symptom(loop.NotProfitable) == nil {
		return nil
	}
	if e.said("CantVersionLoopWithOptForSize", "NoTailLoopWithOptForSize") {
		return e.sizeLimit()
	}
	if e.said("LowTripCount", "SingleIterationLoop") {
		return detailed(e.blame(nil, loop.NotProfitable, "too few iterations"), loop.FewIterations)
	}
	const verdict = "clang estimates no gain"
	if in, burden := e.burden(); in != nil {
		var access loop.Expr
		if _, isAccess := in.Transfer(); isAccess {
			access = e.spell(in)
		}
		return e.blameClause(in, loop.NotProfitable, verdict, "; "+burden, access)
	}
	return e.blame(nil, loop.NotProfitable, verdict)
}

// sizeLimit explains a loop that may not grow. clang treats one with few iterations as it treats all under -Os.
func (e *explainer) sizeLimit() *loop.Reason {
	need := "a scalar remainder"
	if e.said("CantVersionLoopWithOptForSize") {
		need = "run-time checks"
	}
	if e.functionIs("optsize") || e.functionIs("minsize") {
		setting := "-Os"
		if e.functionIs("cold") {
			setting = "cold"
		} else if e.functionIs("minsize") {
			setting = "-Oz"
		}
		return e.blame(nil, loop.Disabled, quote(setting)+" leaves no room for "+need, loop.Verbatim(setting))
	}
	return detailed(e.blame(nil, loop.NotProfitable, "too few iterations to pay for "+need), loop.FewIterations)
}

// burden returns the operation that is dearest as vector code; the weights only put them in order.
// The cost model does not name one,
// so this is said beside its verdict and not as its cause.
func (e *explainer) burden() (*ir.Instruction, string) {
	var worst *ir.Instruction
	var words string
	rank := 0
	consider := func(weight int, in *ir.Instruction, text string) {
		if weight > rank {
			rank, worst, words = weight, in, text
		}
	}
	for _, in := range e.code {
		if kind := in.Type(); hugeTypes[kind] != "" {
			consider(6, in, "no vector holds a "+quote(hugeTypes[kind]))
		} else if in.Op == "switch" && e.facts.ChangeOf(operand(in, 0)) <= facts.Reloaded {
			consider(4, in, "every iteration would run all cases of a `switch` whose value never changes")
		} else if e.isScalarDivision(in) {
			consider(4, in, "the target has no vector instruction for "+either(e.expression(in), "integer division"))
		}
	}
	for _, a := range e.accessed() {
		stride, _ := a.Step.Int64()
		stride = max(stride, -stride) / int64(e.Unrolled)
		text := func() string { return e.mention(a, "an access") }
		switch {
		case !a.IsRegular() && e.layoutOf(a.Instruction) != "":
			consider(5, a.Instruction, e.layoutOf(a.Instruction))
		case !a.IsRegular() && a.Store:
			consider(5, a.Instruction, text()+" would be stored lane by lane")
		case !a.IsRegular():
			consider(3, a.Instruction, text()+" would be a gather")
		case !a.Store && a.IsUniform() && !e.Loop.AlwaysRuns(a.Block):
			consider(3, a.Instruction, text()+" is read only under a condition, so it would be a gather")
		case a.HasVariableStep() || stride > a.Size:
			consider(2, a.Instruction, text()+" is not contiguous")
		case a.Store && !e.Loop.AlwaysRuns(a.Block):
			consider(1, a.Instruction, text()+" is stored only under a condition")
		}
	}
	return worst, words
}
