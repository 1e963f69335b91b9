package vector

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/routine"
)

// A Review is what the IR says of how well a copy's vector code will run, and what it leaves to the final instructions.
type Review struct {
	Miscall *loop.Warning // It calls a vector routine that does not fit.
	Doubt   *Doubt        // Nil if the backend is sure to keep its vectors whole.
	InOrder bool          // A sum that keeps its order sets the pace, as it does in scalar code.
	// Overruled says that a hint asked for vectors, and got some work that is done lane by lane.
	// Nothing then speaks for a gain, not even clang's estimate.
	Overruled bool
}

// ReviewOf reads a copy that is vector code, whoever made it. clang is the compiler's major version.
func ReviewOf(c Input, clang int) Review {
	e := newExplainer(c)
	review := Review{Doubt: e.doubt(clang), InOrder: e.waitsForOrderedSum()}
	if in := e.find(isMiscall); in != nil {
		review.Miscall = e.warn(in, loop.WrongCode, "clang calls "+routine.At(in).Harm())
	}
	movesLanes := func(in *ir.Instruction) bool { return in.Op == "insertelement" || in.Op == "extractelement" }
	review.Overruled = e.isForced() && (review.Doubt != nil || e.find(movesLanes) != nil)
	return review
}

func isMiscall(in *ir.Instruction) bool {
	return in.IsCall() && routine.At(in).Fit() >= routine.WrongRegisters
}

// hiddenWork is how many loads and operations a core gets through while it waits for one scalar addition:
// that takes two cycles or more, and few cores start fewer than two instructions in each.
const hiddenWork = 4

// waitsForOrderedSum reports whether adding lane after lane takes as long as all of a scalar iteration would.
//
//	%sum = call float @llvm.vector.reduce.fadd.v4f32(float %vec.phi, <4 x float> %wide.load)
func (e *explainer) waitsForOrderedSum() bool {
	sums, others := 0, 0
	for _, in := range e.code {
		_, isAccess := in.Transfer()
		switch {
		case !isVector(in):
		case isOrderedSum(in):
			sums++
		case isSlow(in):
			return false
		case isAccess || isArithmetic(in):
			others++
		}
	}
	return sums > 0 && others <= hiddenWork*sums
}

func isOrderedSum(in *ir.Instruction) bool {
	return strings.Contains(in.Callee(), ".reduce.fadd.") && !in.Has("reassoc") && !in.Has("fast")
}

// isSlow reports an operation that takes many cycles, so that doing several lanes at once gains much.
func isSlow(in *ir.Instruction) bool {
	isRoutine := in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm.")
	return isRoutine || slices.Contains([]string{"fdiv", "sqrt"}, opcode(in)) || slices.Contains(libraryMath, opcode(in))
}
