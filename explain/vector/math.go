package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// The functions of <math.h>, by their name for double: those that can be one instruction, and the rest.
var (
	instructionMath = strings.Fields("sqrt fabs floor ceil trunc round rint nearbyint roundeven fmin fmax fma copysign lrint llrint lround llround")
	libraryMath     = strings.Fields(`sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh sincos exp exp2 exp10 expm1
		log log2 log10 log1p pow cbrt hypot erf erfc fmod ldexp`)
)

// mathName returns the entry of a table for any precision of a function, or "".
func mathName(table []string, callee string) string {
	for _, suffix := range []string{"", "f", "l"} {
		if name, ok := strings.CutSuffix(callee, suffix); ok && slices.Contains(table, name) {
			return name
		}
	}
	return ""
}

// isMath reports whether in calls the C library's function of that name.
func isMath(in *ir.Instruction, table []string) bool {
	return mathName(table, in.Callee()) != "" && in.Block.Function.Module.Function(in.Callee()) == nil
}

// mathCall finds a function of <math.h> that flags would turn into vector code.
func (e *explainer) mathCall() *loop.Reason {
	if e.symptom(loop.Call, loop.ControlFlow) == nil && !e.said("VectorizationNotBeneficial", "InvalidCost") {
		return nil
	}
	if in := e.find(e.needsVectorLibrary); in != nil {
		name := mathCallee(in)
		why := ", which has no vector form without `-fveclib`"
		if !facts.TouchesNoMemory(in) {
			why = ", which may set `errno` and has no vector form without `-fveclib`"
		}
		if e.Flags.VectorLibrary != "" {
			why = ", which has no vector form in " + quote(e.Flags.VectorLibrary)
		}
		if e.Flags.VectorLibrary == "" || facts.TouchesNoMemory(in) {
			return detailed(e.blameCall(in, name, why), loop.NoVectorMath)
		}
	}
	in := e.find(func(in *ir.Instruction) bool {
		return (isMath(in, instructionMath) || isMath(in, libraryMath)) && !facts.TouchesNoMemory(in)
	})
	if in == nil || e.symptom(loop.Call, loop.ControlFlow) == nil {
		return nil
	}
	if attributes := e.Function.Module.Attributes(in.Args); strings.Contains(attributes, "nobuiltin") {
		return e.blameCall(in, in.Callee(), ", which `-fno-builtin` or `-ffreestanding` makes an ordinary function")
	}
	return detailed(e.blameCall(in, in.Callee(), ", which may set `errno`"), loop.SetsErrno)
}

// needsVectorLibrary reports whether in is math for which no target has an instruction.
func (e *explainer) needsVectorLibrary(in *ir.Instruction) bool {
	if hasVectorVariant(in) && !isVector(in) {
		return false
	}
	return in.Op == "frem" || isMath(in, libraryMath) || strings.HasPrefix(in.Callee(), "llvm.") && slices.Contains(libraryMath, opcode(in))
}

// mathCallee returns the C function behind a call, an intrinsic or frem.
func mathCallee(in *ir.Instruction) string {
	if in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm.") {
		return in.Callee()
	}
	name := strings.Replace(opcode(in), "frem", "fmod", 1)
	if strings.Contains(in.Type(), "float") {
		name += "f"
	}
	return name
}
