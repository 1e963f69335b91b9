package vector

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// UnrolledCode says whether vector instructions do the work that is left of a fully unrolled loop, and who made them.
// made holds the copy's results. The kind is empty if no work is left, or if the backend chooses how to do it.
func UnrolledCode(c Input, made loop.Copy) (loop.CodeKind, loop.Author) {
	simd, isSIMD := loop.Find[loop.SIMD](made)
	switch {
	case made.Has(loop.PassVectorize):
		return loop.AllVector, loop.ByVectorizer
	case isSIMD && !simd.Partial:
		return loop.AllVector, simd.By
	}
	e := newExplainer(c)
	vectors := slices.DeleteFunc(e.work(), func(in *ir.Instruction) bool { return !isVector(in) })
	// The scalar code beside such vectors is the other loop's remainder.
	if i := slices.IndexFunc(vectors, e.isFromOtherLoop); i >= 0 && !isSIMD {
		return loop.AllVector, e.otherLoop(vectors[i])
	}
	switch {
	case isSIMD:
		return loop.PartlyVector, simd.By
	case slices.ContainsFunc(vectors, e.isWrittenAsVector):
		return loop.PartlyVector, loop.BySource
	case len(vectors) > 0:
		return loop.PartlyVector, loop.BySLP
	case e.find(isBlockMove) != nil, e.find(e.isScalarWork) == nil:
		return "", ""
	}
	return loop.AllScalar, ""
}

// otherLoop says whether an instruction was vectorized with a loop inside this one, or with one around it.
func (e *explainer) otherLoop(in *ir.Instruction) loop.Author {
	for l := in.Location; l != nil; l = l.InlinedAt {
		own := l.InlinedAt == e.InlinedAt
		for _, span := range e.Vectorized {
			inside := span != e.Span && (!own || (&ir.Location{Position: span.Start}).Within(e.Start, e.End))
			if inside && l.Within(span.Start, span.End) {
				return loop.ByInnerLoop
			}
		}
		if own {
			break
		}
	}
	return loop.ByOuterLoop
}

// isBlockMove finds memcpy and memset, which the backend makes into a call or into moves of any width.
func isBlockMove(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "llvm.mem") }

// isScalarWork leaves out the stores of constants and the loads that fill a vector, which the backend may join into one.
func (e *explainer) isScalarWork(in *ir.Instruction) bool {
	loadsValue := in.Op == "load" && !slices.ContainsFunc(e.Function.Users(in.Name), isVector)
	storesValue := in.Op == "store" && strings.HasPrefix(operand(in, 0), "%")
	return !isVector(in) && (loadsValue || storesValue || isArithmetic(in))
}
