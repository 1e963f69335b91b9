package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// annotations are intrinsics that produce no code.
var annotations = strings.Fields("assume lifetime noalias dbg sideeffect pseudoprobe invariant")

func isAnnotation(in *ir.Instruction) bool {
	return in.IsCall() && slices.Contains(annotations, opcode(in))
}

func (e *explainer) opaqueCall() *loop.Reason {
	if e.isLegal() {
		return nil
	}
	// A call that every iteration makes is a better answer than one on a rare path, and any
	// function a better one than a block move, which is often gone once that function is inlined.
	weight := func(in *ir.Instruction) int {
		return 2*count(e.Loop.AlwaysRuns(in.Block)) + count(!strings.HasPrefix(in.Callee(), "llvm.mem"))
	}
	var best *ir.Instruction
	for _, in := range e.code {
		if !e.isOpaque(in) {
			continue
		}
		if best == nil || weight(in) > weight(best) {
			best = in
		}
	}
	if best == nil {
		return nil
	}
	return e.describeCall(best)
}

func (e *explainer) isOpaque(in *ir.Instruction) bool {
	callee := in.Callee()
	switch {
	case !in.IsCall(), isAnnotation(in), isMath(in, instructionMath), isMath(in, libraryMath), e.isWrittenAsVector(in):
		return false
	case slices.ContainsFunc(lateProbes, func(prefix string) bool { return strings.HasPrefix(callee, prefix) }):
		return false
	case strings.HasPrefix(callee, "llvm."):
		_, isAccess := in.Transfer()
		return !facts.TouchesNoMemory(in) && !isAccess
	}
	return !hasVectorVariant(in)
}

func (e *explainer) isScalarCall(in *ir.Instruction) bool { return e.isOpaque(in) && !isVector(in) }

func hasVectorVariant(call *ir.Instruction) bool {
	return strings.Contains(call.Block.Function.Module.Attributes(call.Args), "vector-function-abi-variant")
}

// scalarBuiltin finds an intrinsic without effects that clang named as having no vector form.
func (e *explainer) scalarBuiltin() *loop.Reason {
	for _, symptom := range e.Symptoms {
		matches := func(in *ir.Instruction) bool { return place(in) == symptom.Position && facts.IsPureIntrinsic(in) }
		if in := e.find(matches); in != nil && (symptom.Code == loop.Call || symptom.Code == loop.UnsupportedOperation) {
			return e.describeIntrinsic(in)
		}
	}
	// Older releases stop at the vector that is built for such an intrinsic.
	if in := e.find(func(in *ir.Instruction) bool { return firstLaneOnly.MatchString(in.Callee()) }); in != nil {
		return e.describeIntrinsic(in)
	}
	return nil
}

// blameCall says "calls f", and goes on with rest.
func (e *explainer) blameCall(in *ir.Instruction, callee, rest string) *loop.Reason {
	return e.blameClause(in, loop.Call, "calls "+quote(callee), rest, loop.Name(callee))
}

func (e *explainer) describeCall(in *ir.Instruction) *loop.Reason {
	if r := e.describeConstruct(in); r != nil {
		return r
	}
	symbol := in.Callee()
	switch {
	case in.CalledValue() == "asm":
		return e.blame(in, loop.UnsupportedOperation, "contains inline assembly")
	case symbol == "":
		pointer := e.name(in.CalledValue())
		if pointer.IsZero() {
			return e.blame(in, loop.Call, either(e.expression(in), "it")+" makes an indirect call")
		}
		return e.blame(in, loop.Call, "calls through"+apposition(pointer), pointer)
	case strings.HasPrefix(symbol, "llvm."):
		return e.describeIntrinsic(in)
	case strings.HasPrefix(symbol, "__mul") && strings.HasSuffix(symbol, "c3"):
		return e.blameClause(in, loop.Call, "complex multiplication calls "+quote(symbol)+" for NaNs", e.complexCure(), loop.Name(symbol))
	case strings.HasPrefix(symbol, "__div") && strings.HasSuffix(symbol, "c3"):
		return e.blameClause(in, loop.Call, "complex division calls "+quote(symbol), e.complexCure(), loop.Name(symbol))
	}
	return e.describeNamedCall(in)
}

// complexCure says whether fast math would do, which removes the helper's call. It does not where an operator of
// std::complex<float> returns its result packed into one register: that is a vector to clang, and stops it next.
func (e *explainer) complexCure() string {
	returnsPacked := func(call *ir.Instruction) bool { return call.Type() == "<2 x float>" }
	for _, in := range e.code {
		if at, ok := e.libraryCall(in); ok && slices.ContainsFunc(e.Names.Calls(at), returnsPacked) {
			return "; even without that call, clang moves each `std::complex<float>` as one value"
		}
	}
	return ", unless `-ffast-math` is on"
}

func (e *explainer) describeIntrinsic(in *ir.Instruction) *loop.Reason {
	name := opcode(in)
	switch {
	case strings.HasPrefix(in.Callee(), "llvm.experimental.constrained."):
		return e.blame(in, loop.UnsupportedOperation, "strict floating point (`-ffp-model`, `-frounding-math` or `-ftrapping-math`) has no vector form")
	case name == "memcpy" || name == "memset" || name == "memmove":
		return e.describeBlockMove(in, name)
	case strings.Contains(in.Callee(), ".with.overflow."):
		return e.blame(in, loop.UnsupportedOperation, "arithmetic with an overflow test has no vector form")
	case name == "stacksave" || name == "stackrestore":
		return e.blame(in, loop.UnsupportedOperation, "declares a variable-length array")
	case name == "prefetch":
		return e.blameCall(in, "__builtin_prefetch", ", which has no vector form")
	case name == "va_start" || name == "va_end" || name == "va_copy":
		return e.blameCall(in, name, "")
	}
	name, _, _ = strings.Cut(e.Text.ExpressionAt(place(in)), "(")
	name = cmp.Or(name, strings.TrimPrefix(in.Callee(), "llvm."))
	return e.blameClause(in, loop.Call, "uses "+quote(name), ", which has no vector form", loop.Name(name))
}

// describeBlockMove tells a call that the user wrote from one that clang made.
func (e *explainer) describeBlockMove(in *ir.Instruction, name string) *loop.Reason {
	written := blockMoveAt(e.Source, in)
	message, rest := "calls "+quote(name), ""
	switch {
	case in.Attachment("tbaa.struct").Exists(), written != nil && written.Attachment("tbaa.struct").Exists():
		message, rest = "copies a whole struct", ", which takes a call of "+quote(name)
	case written != nil && place(in).Line > 0 && !strings.Contains(e.Text.ExpressionAt(place(in)), "("):
		message, rest = "sets a whole array or struct", ", which takes a call of "+quote(name)
	case written != nil || e.Start == e.End || e.Source == nil || e.Names.At(place(in), "store").IsZero():
	case slices.ContainsFunc(e.Source.Children, func(inner *ir.Loop) bool { return holdsPlace(inner, place(in)) }):
		message = "its inner loop became a call of " + quote(name)
	default:
		message = "clang turned some of its stores into a call of " + quote(name)
	}
	return e.blameClause(in, loop.Call, message, rest, loop.Name(name))
}

// blockMoveAt returns the call of a lowered loop that a block move descends from, or nil.
func blockMoveAt(source *ir.Loop, move *ir.Instruction) *ir.Instruction {
	if source == nil {
		return nil
	}
	for in := range source.Instructions() {
		if opcode(in) == opcode(move) && (place(move).Line == 0 || place(in) == place(move)) {
			return in
		}
	}
	return nil
}

func holdsPlace(l *ir.Loop, at loop.Position) bool {
	return slices.ContainsFunc(slices.Collect(l.Instructions()), func(in *ir.Instruction) bool { return place(in) == at })
}
