package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// obstacles are asked in turn. Those that no flag or keyword removes come first,
// so that nobody cures one cause only to meet a worse one.
var obstacles = []func(*study) *loop.Reason{
	(*study).innerLoop,
	(*study).instrumentation,
	(*study).opaqueCall,
	(*study).specialAccess,
	(*study).unsupportedType,
	(*study).dataExit,
	(*study).provenDependence,
	(*study).recurrence,
	(*study).memoryRecurrence,
	(*study).mathCall,
	(*study).scalarBuiltin,
	(*study).uncountedExit,
	(*study).variableStride,
	(*study).reloadedAddress,
	(*study).possibleDependence,
	(*study).overlap,
	(*study).weakRecurrence,
	(*study).conditionalRead,
	(*study).controlFlow,
	(*study).floatOrder,
	(*study).cost,
	(*study).updatedInPlace,
}

// Explain returns the one cause for which a copy that is still a loop was not vectorized.
func Explain(c Input) loop.Reason {
	c = c.upgraded()
	reason := c.disabled()
	if reason == nil && c.Loop == nil {
		reason = &loop.Reason{Code: loop.ControlFlow, Message: "a `goto` or `case` enters it in the middle"}
	}
	s := newStudy(c)
	s.preferRemainder()
	for i := 0; reason == nil && i < len(obstacles); i++ {
		reason = obstacles[i](s)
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

// preferRemainder studies, in place of an unrolled loop, its remainder: that is the body which the vectorizer saw.
func (s *study) preferRemainder() {
	if s.Loop == nil || s.Unrolled <= 1 {
		return
	}
	for _, suffix := range []string{".epil", ".prol"} {
		if b := s.Function.Block(s.Loop.Header.Name + suffix); b != nil && b.Loop != nil && b.Loop.Header == b {
			c := s.Input
			c.Loop, c.Unrolled = b.Loop, 1
			whole := *s
			*s = *newStudy(c)
			s.whole = &whole
			return
		}
	}
}

const onlyInnermost = "only innermost loops are vectorized"

func (s *study) innerLoop() *loop.Reason {
	var inner *ir.Instruction
	switch {
	case len(s.Loop.Children) > 0:
		inner = s.Loop.Children[0].Latches[0].Terminator()
	case len(s.Symptoms) > 0:
		return nil
	case s.Source != nil && len(s.Source.Children) > 0:
		// The inner loop was unrolled only after the vectorizer had passed this one by.
	default:
		at := slices.IndexFunc(s.code, func(in *ir.Instruction) bool { return strings.HasPrefix(in.Name, "%wide.") })
		if at < 0 {
			return nil
		}
		inner = s.code[at]
	}
	r := &loop.Reason{Code: loop.OuterLoop, Message: "contains a loop; " + onlyInnermost}
	if s.Source != nil && len(s.Source.Children) > 0 {
		return r
	}
	if at, through := s.frame(inner); through != "" && at.Line > 0 {
		r.Position, r.Subjects = at, parsed(through)
		r.Message = "contains a loop of " + quote(through) + "; " + onlyInnermost
	} else if at.Line > 0 && s.Start != s.End {
		r.Message = "clang split its paths into an outer and an inner loop; " + onlyInnermost
	}
	return r
}

func (s *study) find(matches func(*ir.Instruction) bool) *ir.Instruction {
	if i := slices.IndexFunc(s.code, matches); i >= 0 {
		return s.code[i]
	}
	return nil
}

func (s *study) specialAccess() *loop.Reason {
	for _, in := range s.code {
		isAccess := in.Op == "load" || in.Op == "store"
		var text string
		switch {
		case in.Op == "fence":
			return s.blame(in, loop.UnsupportedOperation, "contains a memory fence")
		case in.Op == "atomicrmw", in.Op == "cmpxchg", isAccess && in.Has("atomic"):
			text = s.spell(in)
			return s.blame(in, loop.UnsupportedOperation, either(text, "an operation")+" is atomic", text)
		case isAccess && in.Has("volatile"):
			text = s.spell(in)
			return s.blame(in, loop.UnsupportedOperation, either(text, "an access")+" is volatile", text)
		case in.Op == "va_arg":
			return s.blame(in, loop.UnsupportedOperation, "uses `va_arg`")
		case isAccess && in.Attachment("nontemporal").Exists() && s.said("CantVectorizeNontemporalLoad", "CantVectorizeNontemporalStore"):
			return s.blame(in, loop.UnsupportedOperation, "the target has no vector form of this nontemporal "+in.Op)
		}
	}
	return nil
}

// unsupportedType finds values that are no plain numbers: they cannot be the lanes of a vector.
func (s *study) unsupportedType() *loop.Reason {
	if in := s.find(func(in *ir.Instruction) bool { return !strings.HasSuffix(in.Op, "element") && s.isWrittenAsVector(in) }); in != nil && len(s.Symptoms) > 0 {
		return s.blame(in, loop.UnsupportedOperation, "already uses vector types or intrinsics")
	}
	symptom := s.symptom(loop.UnsupportedOperation)
	if symptom == nil {
		return nil
	}
	if in := s.find(func(in *ir.Instruction) bool {
		return place(in) == symptom.Position && isVector(in) && !s.isWrittenAsVector(in)
	}); in != nil {
		return s.blame(in, loop.UnsupportedOperation, "moves a struct or complex number as one value")
	}
	return nil
}

func (s *study) controlFlow() *loop.Reason {
	symptom := s.symptom(loop.ControlFlow)
	if symptom == nil && len(s.Symptoms) > 0 {
		return nil
	}
	for _, b := range s.Loop.Blocks {
		switch last := b.Terminator(); {
		case last.Op == "indirectbr":
			return s.blame(last, loop.ControlFlow, "contains a computed `goto`")
		case last.Op == "switch" && symptom != nil:
			text := cmp.Or(s.Names.Expr(last).String(), s.expression(s.def(operand(last, 0))), s.name(operand(last, 0)))
			return s.blame(last, loop.ControlFlow, "branches many ways on "+either(text, "a value")+", as a `switch` does", text)
		case slices.ContainsFunc(b.Succs, func(next *ir.Block) bool {
			return next != s.Loop.Header && s.Loop.Contains(next) && (next == b || precedes(next.Terminator(), last, s.Loop))
		}):
			return s.blame(last, loop.ControlFlow, "its jumps form a cycle with several entries")
		}
	}
	switch {
	case symptom == nil:
		return nil
	case s.said("ConditionalStore"):
		in := s.find(func(in *ir.Instruction) bool { return in.Op == "store" && !alwaysRuns(in, s.Loop) })
		return s.blame(in, loop.ControlFlow, "the target cannot store to only some lanes")
	case len(s.Loop.Latches) > 1:
		return s.blame(s.Loop.Latches[0].Terminator(), loop.ControlFlow, "several paths jump back to its start")
	case len(s.Loop.Exiting()) > 1 && s.said("CFGNotUnderstood"):
		return s.blame(s.Loop.Exiting()[0].Terminator(), loop.EarlyExit, "its exits lead to different places")
	}
	return nil
}
