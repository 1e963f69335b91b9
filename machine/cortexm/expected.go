package cortexm

import (
	"fmt"
	"regexp"
	"slices"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/hwloop"
)

var (
	divisions     = []string{"sdiv", "udiv", "srem", "urem"}
	blockCopy     = regexp.MustCompile(`^llvm\.mem(cpy|move|set)\.`)
	mathIntrinsic = regexp.MustCompile(`^llvm\.(powi?|sin|cos|log|log10|log2|exp|exp2)\.`)
	// judgedOtherwise are the instructions that clang does not judge by the floating-point type that they name.
	judgedOtherwise = []string{"fcmp", "getelementptr", "alloca", "fpext", "fptrunc", "sitofp", "uitofp"}
)

// expectedCall mirrors ARMTTIImpl::maybeLoweredToCall, which also fears calls that the final code does not show.
func (e explainer) expectedCall() *loop.Reason {
	unit := e.function.unit
	for in := range e.IR.Instructions() {
		var what, because string
		size, isConstant := in.Operand(2).Int()
		hasValue := in.Name != "" && !slices.Contains(judgedOtherwise, in.Op)
		switch {
		case slices.Contains(divisions, in.Op) && laneType(in.Type()) == "i64":
			what = "a 64-bit division"
		case blockCopy.MatchString(in.Callee()) && !isConstant:
			what = "a block of unknown length"
		case blockCopy.MatchString(in.Callee()) && size > e.mostInlineBytes(in):
			return e.blameBlock(in)
		case mathIntrinsic.MatchString(in.Callee()):
			what = "a math function"
		case hasValue && in.Type() == "double" && unit.fpu && !unit.doubles:
			what, because = "a `double`", e.build.withoutDoubles()
		case hasValue && in.Type() == "half" && unit.fpu && !unit.halves:
			what, because = "a half-precision float", e.build.withoutHalves()
		default:
			continue
		}
		message := "clang expects a helper call for " + what + hwloop.Quoted(", in ", e.Names.Expr(in), "") + because
		return &loop.Reason{Code: loop.HelperCall, Message: message, Position: e.shown(in)}
	}
	return nil
}

const wordBytes = 4

func (e explainer) savesSpace() bool { return hwloop.HasAttribute(e.IR.Function(), "optsize") }

// mostInlineBytes is the longest block that ARMTTIImpl::getNumMemOps lets pass, however well it is aligned.
func (e explainer) mostInlineBytes(block *ir.Instruction) int64 {
	if isFill := blockCopy.FindStringSubmatch(block.Callee())[1] == "set"; isFill && !e.savesSpace() {
		return 8 * wordBytes
	}
	return 4 * wordBytes
}

// unalignedCopy is asked last: -Os allows two stores, and only the alignment decides whether those are of a word or of two.
func (e explainer) unalignedCopy() *loop.Reason {
	block := e.find(func(in *ir.Instruction) bool {
		size, _ := in.Operand(2).Int()
		return blockCopy.MatchString(in.Callee()) && size > 2*wordBytes
	})
	if block == nil || !e.savesSpace() {
		return nil
	}
	return e.blameBlock(block)
}

func (e explainer) blameBlock(block *ir.Instruction) *loop.Reason {
	size, _ := block.Operand(2).Int()
	message := fmt.Sprintf("clang expects a helper call for a block of %d bytes", size)
	return &loop.Reason{Code: loop.HelperCall, Message: message, Position: e.shown(block)}
}
