package vector

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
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

var arithmetic = strings.Fields("add sub mul sdiv udiv srem urem shl lshr ashr and or xor fadd fsub fmul fdiv frem fneg icmp fcmp select fptosi fptoui sitofp uitofp")

func isArithmetic(in *ir.Instruction) bool {
	_, _, isAccess := memoryOperation(in)
	return slices.Contains(arithmetic, in.Op) || in.IsCall() && !isAccess && !isAnnotation(in)
}

// isWrittenAsVector reports whether a vector instruction was one in the source already.
func (s *study) isWrittenAsVector(in *ir.Instruction) bool {
	if !isVector(in) || place(in).Line == 0 {
		return false
	}
	return s.Index.isVectorLine(in.Location)
}

// Written knows which lines of a lowered module use vector types or intrinsics, and keeps
// what the loops of one function share. It is not safe for concurrent use.
type Index struct {
	module *ir.Module
	lines  map[loop.Position]bool
	locals map[*ir.Function]*locals
	named  map[nameIn]*ir.Instruction
}

// NewIndex indexes a lowered module.
func NewIndex(known *facts.Module) *Index {
	lowered := known.IR
	w := (&Index{module: lowered, lines: map[loop.Position]bool{}}).Fork()
	for _, f := range lowered.Functions {
		for _, b := range f.Blocks {
			for _, in := range b.Instructions {
				// Calling conventions pass a pair of floats as a vector.
				if strings.Contains(in.Args, "<") && isVector(in) && (valueType(in) != "<2 x float>" || isArithmetic(in) && !in.IsCall()) {
					w.lines[loop.Position{File: place(in).File, Line: place(in).Line}] = true
				}
			}
		}
	}
	return w
}

// Fork returns a Written for another goroutine, which shares the index.
func (w *Index) Fork() *Index {
	return &Index{module: w.module, lines: w.lines, locals: map[*ir.Function]*locals{}, named: map[nameIn]*ir.Instruction{}}
}

func (w *Index) isVectorLine(at *ir.Location) bool {
	return w.lines[loop.Position{File: at.File, Line: at.Line}]
}

// registers gives the width of a target's vector registers by its features, widest first.
var registers = []struct {
	feature string
	bits    int
}{{"+hvx-length128b", 1024}, {"+hvx-length64b", 512}, {"+avx512f", 512}, {"+avx", 256}, {"+sse", 128}, {"+neon", 128}, {"+mve", 128}, {"+simd128", 128}}

// bits returns the size of the widest vector that the code computes with or moves.
func (s *study) bits() int {
	widest := 0
	for _, in := range s.code {
		if _, _, isAccess := memoryOperation(in); isVector(in) && (isAccess || isArithmetic(in)) {
			widest = max(widest, s.Function.Module.Bits(valueType(in)))
		}
	}
	for _, r := range registers {
		if hasFeature(s.Function, r.feature) {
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
	s := newStudy(c)
	if s.find(isVector) == nil {
		return simd, false
	}
	var written, made, scalar int // Elements that each kind of code handles.
	for _, in := range s.work() {
		switch v, _ := ir.Vector(valueType(in)); {
		case !isVector(in):
			scalar++
		case s.isWrittenAsVector(in):
			written += v.Lanes
		case s.isFromOtherLoop(in):
		default:
			made += v.Lanes
		}
	}
	// A stray pair of stores in a scalar body is not worth a word.
	const narrowest, whole = 64, 128
	simd = loop.SIMD{By: loop.BySLP, Bits: s.bits()}
	if written > 0 && 2*written >= made {
		simd.By = loop.BySource
	} else if made == 0 || 2*made < scalar || simd.Bits < narrowest {
		return simd, false
	}
	narrow := simd.By == loop.BySLP && simd.Bits < whole && !strings.HasPrefix(c.Function.Module.Triple, "hexagon")
	simd.Partial = narrow || written+made < 2*scalar || s.find(func(in *ir.Instruction) bool { return s.isOpaque(in) && !isVector(in) }) != nil
	simd.HVX = isHVX(c.Function, simd.Bits)
	return simd, true
}

// isFromOtherLoop recognizes the vectorizer's work on a loop around or inside this one.
func (s *study) isFromOtherLoop(in *ir.Instruction) bool {
	for l := in.Location; l != nil; l = l.InlinedAt {
		if slices.ContainsFunc(s.Vectorized, func(span Span) bool { return span != s.Span && l.Within(span.Start, span.End) }) {
			return true
		}
	}
	return strings.HasPrefix(in.Block.Name, "vector.")
}

// work returns the stores and the arithmetic on data, without that on addresses and counters.
func (s *study) work() []*ir.Instruction {
	data := map[string]bool{}
	var work []*ir.Instruction
	for _, in := range s.code {
		store, _, isAccess := memoryOperation(in)
		isData := isVector(in) || isFloat(in.Type()) || in.Op == "load" && in.Type() != "ptr" ||
			in.Op != "getelementptr" && slices.ContainsFunc(in.Operands(), func(o ir.Operand) bool { return data[o.Value] })
		data[in.Name] = isData
		if store || !isAccess && isData && isArithmetic(in) {
			work = append(work, in)
		}
	}
	return work
}
