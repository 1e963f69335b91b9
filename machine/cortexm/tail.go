package cortexm

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/hwloop"
)

// tailRefusal says why a hardware loop is not tail-predicated. It is nil for scalar code, and for a count that leaves no tail.
//
// It takes two steps. First the loop must mask off the lanes past its end: the vectorizer chooses that, or the source calls
// vctp. Then the backend must prove that the hardware's own masking gives the same results; see masks.go.
func (e explainer) tailRefusal(machine asm.Loop) *loop.Reason {
	plan, vectorized := loop.Find[loop.Vectorized](e.copy)
	simd, _ := loop.Find[loop.SIMD](e.copy)
	masks := e.tailMasks()
	hasTail := len(masks) > 0 || vectorized && (plan.Tail == loop.MaskedTail || plan.Tail == loop.RemainderTail)
	switch {
	case !hasTail && simd.By == loop.BySource && !simd.Partial:
		return &loop.Reason{Code: loop.NoMask, Message: noMask}
	case !hasTail:
		return nil
	case slices.Contains(e.build.Args.Values("-mllvm"), "-tail-predication=disabled"):
		return &loop.Reason{Code: loop.Disabled, Message: "`-mllvm -tail-predication=disabled` turns it off"}
	case len(masks) > 0 || plan.Tail == loop.MaskedTail:
		return e.masksStay(machine, masks)
	}
	return e.remainderChosen(plan)
}

const noMask = "no `vctp` masks its last iteration"

// tailMasks returns the instructions that switch off the lanes past the end.
func (e explainer) tailMasks() []*ir.Instruction {
	var masks []*ir.Instruction
	for in := range e.IR.Instructions() {
		if isVCTP(in) || strings.HasPrefix(in.Callee(), "llvm.get.active.lane.mask.") {
			masks = append(masks, in)
		}
	}
	return masks
}

func isVCTP(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "llvm.arm.mve.vctp") }

// remainderChosen mirrors ARMTTIImpl::preferPredicateOverEpilogue and canTailPredicateLoop.
func (e explainer) remainderChosen(plan loop.Vectorized) *loop.Reason {
	blame := func(at loop.Position, why string) *loop.Reason {
		return &loop.Reason{Code: loop.ScalarTail, Message: why + ", so a remainder takes the tail", Position: at}
	}
	scalar := e.asVectorizerSaw()
	if e.isDeclined() {
		return &loop.Reason{Code: loop.Disabled, Message: "switched off by `vectorize_predicate(disable)`"}
	}
	for _, a := range scalar.AllAccesses() {
		if step, isConstant := a.Step.Int64(); isConstant && a.Size > 0 && step%a.Size == 0 && unmaskable[step/a.Size] != "" {
			return blame(e.shown(a.Instruction), hwloop.Quoted("", e.Names.Access(a.Instruction), "an access")+unmaskable[step/a.Size])
		}
	}
	if len(scalar.IR.Blocks) > 1 {
		return blame(e.shown(scalar.IR.Header.Terminator()), "its body branches")
	}
	for in := range scalar.IR.Instructions() {
		if words := scalar.objection(in); words != "" {
			return blame(e.shown(in), words)
		}
	}
	if in := scalar.find(scalar.isUsedAfter); in != nil {
		return blame(e.shown(in), "the last value of "+hwloop.Quoted("", scalar.nameOf(in), "a variable")+" is used after the loop")
	}
	if access := scalar.find(scalar.isIndexed); access != nil {
		return blame(e.shown(access), hwloop.Quoted("", e.Names.Access(access), "an access")+" does not move by a fixed step")
	}
	for _, a := range plan.Accesses {
		if a.Pattern == loop.Strided {
			return blame(a.Position, hwloop.Quoted("", a.Expr, "an access")+" is not contiguous")
		}
	}
	return &loop.Reason{Code: loop.Other, Message: "the vectorizer left the tail to a scalar loop, for a reason that its code does not show"}
}

// isDeclined reads the source, since the vectorizer takes its hints off the loops that it makes.
func (e explainer) isDeclined() bool {
	file := e.build.File(e.source.File)
	declines := func(o frontend.Option) bool { return o.Name == "vectorize_predicate" && o.Value == "disable" }
	return slices.ContainsFunc(file.PragmasOn(file.Offset(e.source.Position)), func(p frontend.Pragma) bool {
		return !p.Conditional && slices.ContainsFunc(p.Options, declines)
	})
}

// unmaskable lists the strides, in elements, that would need `vrev`, `vld2` or `vld4`. Those take no mask.
var unmaskable = map[int64]string{
	-1: " runs backwards",
	2:  " takes every second element",
	4:  " takes every fourth element",
}

// asVectorizerSaw turns to the scalar remainder, which still has the operations that the choice went by.
// Where that is no loop any more, the vector body has to do.
func (e explainer) asVectorizerSaw() explainer {
	for _, c := range e.copy.Remainders(e.source.Copies) {
		if b := e.IR.Function().Block(c.Block); c.Block != "" && b != nil && b.Loop != nil {
			e.Loop.Loop = e.function.Nominal(b.Loop)
			break
		}
	}
	return e
}

// objection mirrors canTailPredicateInstruction. It returns "" for an instruction that may be in a masked loop.
func (e explainer) objection(in *ir.Instruction) string {
	f := e.IR.Function()
	lane := laneType(in.Type())
	users := f.Users(in.Name)
	named := func(otherwise string) string { return hwloop.Quoted("", e.Names.Expr(in), otherwise) }
	switch {
	case in.Op == "phi" || in.Name == "" || slices.Contains(users, e.IR.Latches[0].Terminator()):
		return ""
	case in.Op == "icmp" || in.Op == "fcmp":
		return "it compares values" + hwloop.Quoted(" in ", e.Names.Expr(in), "")
	case isMinOrMax(in):
		return "it takes a minimum or maximum, or saturates"
	case in.Op == "fpext" || in.Op == "fptrunc":
		return "it mixes floating-point types"
	case lane == "i64" || lane == "double":
		return "it computes in 64 bits"
	case in.Op == "sext" || in.Op == "zext":
		narrow := f.Def(in.Operand(0).Value)
		if narrow == nil || narrow.Op != "load" || len(f.Users(narrow.Name)) > 1 {
			return named("a value") + " is widened apart from its load"
		}
	case in.Op == "trunc":
		if len(users) != 1 || users[0].Op != "store" {
			return named("a value") + " is narrowed apart from a store"
		}
	}
	return ""
}

func laneType(kind string) string {
	if vector, ok := ir.Vector(kind); ok {
		return vector.Element
	}
	return kind
}

func isMinOrMax(in *ir.Instruction) bool {
	return slices.ContainsFunc([]string{"smin", "smax", "umin", "umax"}, func(name string) bool {
		return strings.HasPrefix(in.Callee(), "llvm."+name+".")
	})
}

// isUsedAfter reports a value that outlives the loop and is no reduction. A masked loop could not say which lane was the last.
func (e explainer) isUsedAfter(in *ir.Instruction) bool {
	if in.Name == "" || !e.leavesLoop(in) {
		return false
	}
	carrier := e.Carrier(in.Name)
	return carrier == nil || e.IsCounter(carrier)
}

func (e explainer) leavesLoop(in *ir.Instruction) bool {
	return slices.ContainsFunc(e.IR.Function().Users(in.Name), func(user *ir.Instruction) bool { return !e.IR.Contains(user.Block) })
}

// nameOf prefers the variable that carries a value to the expression that computes it.
func (e explainer) nameOf(in *ir.Instruction) loop.Expr {
	if carrier := e.Carrier(in.Name); carrier != nil {
		in = carrier
	}
	return e.Variable(in.Name)
}

func (e explainer) isIndexed(in *ir.Instruction) bool {
	access, ok := e.Access(in)
	return ok && (!access.IsRegular() || access.IsUniform())
}
