package vector

import (
	"cmp"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/loop"
)

// stride blames a step that is only known at run time.
func (e *explainer) stride(at *ir.Instruction, step symbolic.Expr, noun, owner string) *loop.Reason {
	spelled := loop.FirstKnown(e.writtenStep(at), e.facts.Stride(step, e.Names))
	return e.blame(at, loop.Stride, noun+apposition(spelled)+" of "+owner+" is not a constant", spelled)
}

// writtenStep spells how far the source's form of an instruction moves, in the variables that the loop itself names.
func (e *explainer) writtenStep(at *ir.Instruction) (spelled loop.Expr) {
	if place(at).Line == 0 {
		return spelled
	}
	e.askSource(func(source *facts.Loop) {
		written := source.AsWritten(e.Source)
		for in := range e.Source.Instructions() {
			if place(in) != place(at) {
				continue
			}
			for _, value := range append(written.Reads(in), in.Name) {
				if _, step := written.Split(written.Evolution(value)); !step.IsConstant() {
					spelled = written.Stride(step, e.Names)
					return
				}
			}
		}
	})
	return spelled
}

func (e *explainer) variableStride() *loop.Reason {
	dependence := e.symptom(loop.Dependence)
	for _, a := range e.accessed() {
		if !a.HasVariableStep() || len(e.facts.Reloads(a.Step)) > 0 {
			continue
		}
		// Where clang sees a dependence, it has assumed that the stride is 1, or has given up on it.
		blamed := dependence != nil && (isAt(a, dependence.Position) || isAt(a, dependence.Other) || a.Store && dependence.Position == e.Start)
		// Recent releases give up without a word when they know that their bet on a stride of 1 would be lost.
		if blamed || e.symptom(loop.Stride) != nil || len(e.Symptoms) == 0 {
			return e.stride(a.Instruction, a.Step, "the stride", e.mention(a, "an access"))
		}
	}
	for _, phi := range e.Loop.Phis() {
		step, counts := e.facts.Step(phi)
		if counts && phi.Type() == "ptr" && !step.IsConstant() && len(e.facts.Reloads(step)) == 0 && e.symptom(loop.Recurrence) != nil {
			return e.stride(e.Function.Def(cmp.Or(e.facts.Reads(phi)...)), step, "the stride", either(e.variable(phi), "a pointer"))
		}
	}
	return nil
}
