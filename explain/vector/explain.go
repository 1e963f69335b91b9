package vector

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// obstacles are asked in turn. Those that no flag or keyword removes come first,
// so that nobody cures one cause only to meet a worse one.
var obstacles = []func(*explainer) *loop.Reason{
	(*explainer).innerLoop,
	(*explainer).instrumentation,
	(*explainer).unplanned,
	(*explainer).containerLayout,
	(*explainer).opaqueCall,
	(*explainer).specialAccess,
	(*explainer).unsupportedType,
	(*explainer).dataExit,
	(*explainer).provenDependence,
	(*explainer).recurrence,
	(*explainer).memoryRecurrence,
	(*explainer).mathCall,
	(*explainer).scalarBuiltin,
	(*explainer).uncountedExit,
	(*explainer).ringIndex,
	(*explainer).variableStride,
	(*explainer).reloadedAddress,
	(*explainer).possibleDependence,
	(*explainer).overlap,
	(*explainer).weakRecurrence,
	(*explainer).conditionalRead,
	(*explainer).controlFlow,
	(*explainer).floatOrder,
	(*explainer).cost,
	(*explainer).updatedInPlace,
}

// Explain returns the one cause for which a copy that is still a loop was not vectorized.
func Explain(c Input) loop.Reason {
	reason := c.disabled()
	if reason == nil && c.Loop == nil {
		reason = &loop.Reason{Code: loop.ControlFlow, Message: "a `goto` or `case` enters it in the middle"}
	}
	e := newExplainer(c).beforeUnrolling()
	for i := 0; reason == nil && i < len(obstacles); i++ {
		reason = obstacles[i](e)
	}
	words := c.objections()
	if reason == nil {
		reason = &loop.Reason{Code: loop.Other, Message: "clang gave no reason"}
		if len(words) > 0 {
			reason.Message, reason.Position = "clang says: "+words[0], c.Symptoms[0].Position
		}
	}
	reason.Clang = strings.Join(words, "; ")
	return *reason
}

// objections returns clang's words, each once and without its advice.
func (c Input) objections() []string {
	var all []string
	for _, symptom := range c.Symptoms {
		text, _, _ := strings.Cut(strings.TrimPrefix(symptom.Message, "loop not vectorized: "), ". ")
		if !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all
}

// beforeUnrolling turns from an unrolled loop to its remainder: that is the body which the vectorizer saw.
func (e *explainer) beforeUnrolling() *explainer {
	if e.Loop == nil || e.Unrolled <= 1 {
		return e
	}
	for _, suffix := range []marks.Suffix{marks.UnrollEpilogue, marks.UnrollPrologue} {
		if b := e.Function.Block(e.Loop.Header.Name + "." + string(suffix)); b != nil && b.Loop != nil && b.Loop.Header == b {
			remainder := e.ofLoop(b.Loop, 1)
			remainder.whole = e
			return remainder
		}
	}
	return e
}

const onlyInnermost = "only innermost loops are vectorized"

func (e *explainer) innerLoop() *loop.Reason {
	var inner *ir.Instruction
	switch {
	case len(e.Loop.Children) > 0:
		inner = e.Loop.Children[0].Latches[0].Terminator()
	case len(e.Symptoms) > 0:
		return nil
	case e.Source != nil && len(e.Source.Children) > 0:
		// The inner loop was unrolled only after the vectorizer had passed this one by.
	default:
		at := slices.IndexFunc(e.code, func(in *ir.Instruction) bool { return marks.WideAccess.Starts(in.Name) })
		if at < 0 {
			return nil
		}
		inner = e.code[at]
	}
	r := &loop.Reason{Code: loop.OuterLoop, Message: "contains a loop; " + onlyInnermost}
	if e.Source != nil && len(e.Source.Children) > 0 {
		return r
	}
	if at, through := e.frame(inner); through != "" && at.Line > 0 && !isCallable(through) {
		r.Position = at
	} else if through != "" && at.Line > 0 {
		r.Position, r.Subjects = at, []loop.Expr{loop.Name(through)}
		r.Message = "contains a loop of " + quote(through) + "; " + onlyInnermost
	} else if at.Line > 0 && e.Start != e.End {
		r.Message = "clang split its paths into an outer and an inner loop; " + onlyInnermost
	}
	return r
}

func (e *explainer) specialAccess() *loop.Reason {
	for _, in := range e.code {
		isAccess := in.Op == "load" || in.Op == "store"
		switch {
		case in.Op == "fence":
			return e.blame(in, loop.UnsupportedOperation, "contains a memory fence")
		case in.Op == "atomicrmw", in.Op == "cmpxchg", isAccess && in.Has("atomic"):
			text := e.spell(in)
			return e.blame(in, loop.UnsupportedOperation, either(text, "an operation")+" is atomic", text)
		case isAccess && in.Has("volatile"):
			text := e.spell(in)
			return e.blame(in, loop.UnsupportedOperation, either(text, "an access")+" is volatile", text)
		case in.Op == "va_arg":
			return e.blame(in, loop.UnsupportedOperation, "uses `va_arg`")
		case isAccess && in.Attachment("nontemporal").Exists() && e.said("CantVectorizeNontemporalLoad", "CantVectorizeNontemporalStore"):
			return e.blame(in, loop.UnsupportedOperation, "the target has no vector form of this nontemporal "+in.Op)
		}
	}
	return nil
}

// unsupportedType finds values that are no plain numbers: they cannot be the lanes of a vector.
func (e *explainer) unsupportedType() *loop.Reason {
	worksOnVectors := func(in *ir.Instruction) bool { return !strings.HasSuffix(in.Op, "element") && e.isWrittenAsVector(in) }
	if in := e.find(worksOnVectors); in != nil && len(e.Symptoms) > 0 {
		return e.blame(in, loop.UnsupportedOperation, "already uses vector types or intrinsics")
	}
	symptom := e.symptom(loop.UnsupportedOperation)
	if symptom == nil {
		return nil
	}
	if in := e.find(func(in *ir.Instruction) bool {
		return place(in) == symptom.Position && isVector(in) && !e.isWrittenAsVector(in)
	}); in != nil {
		return e.blame(in, loop.UnsupportedOperation, "moves a struct or complex number as one value")
	}
	return nil
}

func (e *explainer) controlFlow() *loop.Reason {
	symptom := e.symptom(loop.ControlFlow)
	if symptom == nil && len(e.Symptoms) > 0 {
		return nil
	}
	for _, b := range e.Loop.Blocks {
		switch last := b.Terminator(); {
		case last.Op == "indirectbr":
			return e.blame(last, loop.ControlFlow, "contains a computed `goto`")
		case last.Op == "switch" && symptom != nil:
			text := loop.FirstKnown(e.Names.Expr(last), e.expression(e.Function.Def(operand(last, 0))), e.name(operand(last, 0)))
			return e.blame(last, loop.ControlFlow, "branches many ways on "+either(text, "a value")+", as a `switch` does", text)
		case slices.ContainsFunc(b.Succs, func(next *ir.Block) bool {
			return next != e.Loop.Header && e.Loop.Contains(next) && (next == b || e.Loop.Precedes(next.Terminator(), last))
		}):
			return e.blame(last, loop.ControlFlow, "its jumps form a cycle with several entries")
		}
	}
	switch {
	case symptom == nil:
		return nil
	case e.said("ConditionalStore"):
		in := e.find(func(in *ir.Instruction) bool { return in.Op == "store" && !e.Loop.AlwaysRuns(in.Block) })
		return e.blame(in, loop.ControlFlow, "the target cannot store to only some lanes")
	case len(e.Loop.Latches) > 1:
		return e.blame(e.Loop.Latches[0].Terminator(), loop.ControlFlow, "several paths jump back to its start")
	case len(e.Loop.Exiting()) > 1 && e.said("CFGNotUnderstood"):
		return e.blame(e.Loop.Exiting()[0].Terminator(), loop.EarlyExit, "its exits lead to different places")
	}
	return nil
}
