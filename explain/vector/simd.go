package vector

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/machine/target"
)

// valueType returns the type of the data that an instruction works on.
func valueType(in *ir.Instruction) string {
	kind := in.Type()
	if in.Op == "getelementptr" || in.Op == "alloca" {
		return "ptr"
	}
	if in.IsCall() && !strings.HasPrefix(kind, "<") {
		for _, o := range in.Operands() {
			if _, ok := ir.Vector(o.Type); ok {
				return o.Type
			}
		}
	}
	return kind
}

func isVector(in *ir.Instruction) bool {
	if !strings.Contains(in.Args, "<") {
		return false
	}
	_, ok := ir.Vector(valueType(in))
	return ok && !firstLaneOnly.MatchString(in.Callee())
}

// firstLaneOnly matches x86's scalar instructions, whose intrinsics take whole vectors.
var firstLaneOnly = regexp.MustCompile(`^llvm\.x86\..*(\.s[sd]($|\.)|s[sd]2|2s[sd])`)

var arithmetic = strings.Fields(`add sub mul sdiv udiv srem urem shl lshr ashr and or xor
	fadd fsub fmul fdiv frem fneg icmp fcmp select fptosi fptoui sitofp uitofp`)

func isArithmetic(in *ir.Instruction) bool {
	_, isAccess := in.Transfer()
	return slices.Contains(arithmetic, in.Op) || in.IsCall() && !isAccess && !isAnnotation(in)
}

// isWrittenAsVector reports whether a vector instruction was one in the source already.
func (e *explainer) isWrittenAsVector(in *ir.Instruction) bool {
	return isVector(in) && place(in).Line > 0 && e.Index.vectorLines[lineOf(in)]
}

// registers gives the width of a target's vector registers by its features, widest first.
var registers = []struct {
	feature string
	bits    int
}{
	{"+hvx-length128b", 1024}, {"+hvx-length64b", 512}, {"+avx512f", 512}, {"+avx", 256},
	{"+sse", 128}, {"+neon", 128}, {"+mve", 128}, {"+simd128", 128},
}

// bits returns the size of the widest vector that the code computes with or moves.
func (e *explainer) bits() int {
	widest := 0
	for _, in := range e.code {
		if _, isAccess := in.Transfer(); isVector(in) && (isAccess || isArithmetic(in)) {
			widest = max(widest, e.Function.Module.Bits(valueType(in)))
		}
	}
	for _, r := range registers {
		if hasFeature(e.Function, r.feature) {
			return min(widest, r.bits)
		}
	}
	return widest
}

// isHVX reports whether vectors of this size go to HVX. Those of up to 64 bits fit Hexagon's register pairs.
func isHVX(f *ir.Function, bits int) bool {
	const smallest = 128 // The backend widens vectors from this size on.
	return bits >= smallest && hasFeature(f, "+hvx-length128b", "+hvx-length64b")
}

// SIMD reports the vector code in a copy that the loop vectorizer did not transform.
func SIMD(c Input) (simd loop.SIMD, ok bool) {
	if c.Loop != nil && len(c.Loop.Children) > 0 {
		return simd, false
	}
	e := newExplainer(c)
	if e.find(isVector) == nil {
		return simd, false
	}
	var written, made, scalar int // Elements that each kind of code handles.
	for _, in := range e.work() {
		switch v, _ := ir.Vector(valueType(in)); {
		case !isVector(in):
			scalar++
		case e.isWrittenAsVector(in):
			written += v.Lanes
		case e.isFromOtherLoop(in):
		default:
			made += v.Lanes
		}
	}
	const narrowest = 64 // A stray pair of stores in a scalar body is not worth a word.
	const whole = 128    // The narrowest vector register of any target.
	simd = loop.SIMD{By: loop.BySLP, Bits: e.bits()}
	// A loop of a few iterations may need no wider vectors to have all its arithmetic in them.
	complete := c.Loop == nil && scalar == 0 && e.find(func(in *ir.Instruction) bool { return isVector(in) && isArithmetic(in) }) != nil
	if written > 0 && 2*written >= made {
		simd.By = loop.BySource
	} else if made == 0 || 2*made < scalar || simd.Bits < narrowest && !complete {
		return simd, false
	}
	narrow := simd.By == loop.BySLP && simd.Bits < whole && target.Of(c.Function.Module.Triple).CoreVectorBits == 0
	mostlyScalar := written+made < 2*scalar
	simd.Partial = narrow && !complete || mostlyScalar || e.find(e.isScalarCall) != nil
	// A loop's machine code has the last word. Straight-line code has none, and vectors below half a register may well be split.
	const halfRegisterBits = 512
	simd.HVX = isHVX(c.Function, simd.Bits) && (c.Loop != nil || simd.Bits >= halfRegisterBits)
	return simd, true
}

// isFromOtherLoop recognizes the vectorizer's work on a loop around or inside this one.
func (e *explainer) isFromOtherLoop(in *ir.Instruction) bool {
	for l := in.Location; l != nil; l = l.InlinedAt {
		if slices.ContainsFunc(e.Vectorized, func(span Span) bool { return span != e.Span && l.Within(span.Start, span.End) }) {
			return true
		}
	}
	return marks.VectorBlock.Starts(in.Block.Name)
}

// work returns the stores and the arithmetic on data, without that on addresses and counters.
func (e *explainer) work() []*ir.Instruction {
	data := map[string]bool{}
	var work []*ir.Instruction
	for _, in := range e.code {
		transfer, isAccess := in.Transfer()
		isData := isVector(in) || isFloat(in.Type()) || in.Op == "load" && in.Type() != "ptr" ||
			in.Op != "getelementptr" && slices.ContainsFunc(in.Operands(), func(o ir.Operand) bool { return data[o.Value] })
		data[in.Name] = isData
		if transfer.Store || !isAccess && isData && isArithmetic(in) {
			work = append(work, in)
		}
	}
	return work
}
