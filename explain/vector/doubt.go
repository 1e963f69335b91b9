package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/routine"
	"loopls/machine/target"
)

// A Doubt holds the operations of vector code of which the IR does not tell how they will run.
type Doubt struct {
	function *ir.Function
	loop     *ir.Loop        // Nil for straight-line code,
	places   []loop.Position // which is found by where it comes from.

	suspects []suspect // Never empty.
	called   []string  // The function of each call that the IR itself makes.
	// hasScalar says that scalar arithmetic is meant to be there, as in a sum that keeps its order. Then it proves nothing.
	hasScalar bool
}

// A suspect is one of those operations.
type suspect struct {
	at                  loop.Position
	operation, elements string // Such as "division" and "doubles". Either may be "".
	lanes, elementBits  int
	slow                bool
	call                routine.Call // Of a function of <math.h>, or of a vector routine.
	math                string       // That function's name, or "".
}

func (e *explainer) doubt(clang int) *Doubt {
	d := &Doubt{function: e.Function, loop: e.Loop}
	for _, in := range e.code {
		if e.isSuspect(in, clang) && !e.onlyAddresses(in, map[*ir.Instruction]bool{}) {
			d.suspects = append(d.suspects, e.suspect(in))
		}
	}
	if d.suspects == nil {
		return nil
	}
	seen := e.code // What the instructions that are counted were made of.
	if e.Loop == nil {
		d.places, seen = e.vectorPlaces()
	}
	for _, in := range seen {
		if in.IsCall() && (!strings.HasPrefix(in.Callee(), "llvm.") || !isVector(in) && !isAnnotation(in)) {
			d.called = append(d.called, mathCallee(in))
		}
		sharesPlace := e.Loop == nil && !isVector(in) && isArithmetic(in) && !e.isRepeatedForLanes(in)
		d.hasScalar = d.hasScalar || sharesPlace || isOrderedSum(in)
	}
	return d
}

// vectorPlaces returns where the vector instructions come from, and all of the function that comes
// from there. That may be a remainder too, or another copy.
func (e *explainer) vectorPlaces() (places []loop.Position, code []*ir.Instruction) {
	for _, in := range e.code {
		if isVector(in) && place(in).Line > 0 && !slices.Contains(places, place(in)) {
			places = append(places, place(in))
		}
	}
	for _, b := range e.Function.Blocks {
		code = append(code, lists.Filter(b.Instructions, func(in *ir.Instruction) bool { return slices.Contains(places, place(in)) })...)
	}
	return places, code
}

// machineIntrinsics are single instructions.
var machineIntrinsics = strings.Fields("x86 aarch64 arm riscv hexagon ppc s390 wasm loongarch mips")

func (e *explainer) isSuspect(in *ir.Instruction, clang int) bool {
	if !isVector(in) {
		return e.isRepeatedForLanes(in)
	}
	v, _ := ir.Vector(valueType(in))
	switch {
	case v.Scalable, v.Lanes < 2: // The first cannot be taken apart, and the second need not.
		return false
	case !isArithmetic(in) && in.Op != "fpext" && in.Op != "fptrunc", slices.Contains(machineIntrinsics, opcode(in)):
		return false
	case in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm."):
		return routine.At(in).Fit() == routine.NeedsZMM
	case e.needsVectorLibrary(in):
		return true
	}
	return target.Of(e.Function.Module.Triple).MayLack(e.vectorOperation(in), e.Function.Attribute("target-features"), clang)
}

// onlyAddresses reports an index, which the backend folds into the accesses that use it.
func (e *explainer) onlyAddresses(in *ir.Instruction, seen map[*ir.Instruction]bool) bool {
	if seen[in] || in.Op == "getelementptr" {
		return true
	}
	seen[in] = true
	isIndex := slices.Contains(strings.Fields("phi add sub mul shl or and sext zext extractelement"), in.Op)
	return isIndex && lists.All(e.Function.Users(in.Name), func(user *ir.Instruction) bool { return e.onlyAddresses(user, seen) })
}

// isRepeatedForLanes finds arithmetic that the vectorizer itself left scalar, and then gathers into a vector.
func (e *explainer) isRepeatedForLanes(in *ir.Instruction) bool {
	costly := slices.Contains([]string{"sdiv", "udiv", "srem", "urem", "fdiv"}, in.Op) || facts.IsPureIntrinsic(in) && isFloat(in.Type())
	fillsLane := func(user *ir.Instruction) bool { return user.Op == "insertelement" && operand(user, 2) != "0" }
	return costly && slices.ContainsFunc(e.Function.Users(in.Name), fillsLane)
}

func (e *explainer) vectorOperation(in *ir.Instruction) target.Operation {
	op := target.Operation{Name: opcode(in)}
	for _, kind := range []string{valueType(in), in.Operand(0).Type} {
		if v, ok := ir.Vector(kind); ok {
			op.Elements = append(op.Elements, v.Element)
		}
	}
	isExtended := func(o ir.Operand) bool {
		def := e.Function.Def(o.Value)
		return def != nil && (def.Op == "sext" || def.Op == "zext")
	}
	if in.Op == "mul" && lists.All(in.Operands(), isExtended) {
		op.Name = target.WideningProduct
	}
	return op
}

var (
	operationWords = map[string]string{
		"add": "addition", "sub": "subtraction", "mul": "multiplication", "fmuladd": "multiplication",
		"fadd": "addition", "fsub": "subtraction", "fmul": "multiplication", "sqrt": "square root",
		"sdiv": "division", "udiv": "division", "fdiv": "division", "srem": "division", "urem": "division",
		"icmp": "comparison", "fcmp": "comparison", "select": "comparison",
		"floor": "rounding", "ceil": "rounding", "round": "rounding", "rint": "rounding", "nearbyint": "rounding",
	}
	elementWords = map[string]string{
		"half": "16-bit floats", "bfloat": "16-bit floats", "float": "floats", "double": "doubles",
		"i64": "64-bit integers", "i128": "128-bit integers",
		"fp128": "long doubles", "x86_fp80": "long doubles", "ppc_fp128": "long doubles",
	}
)

func (e *explainer) suspect(in *ir.Instruction) suspect {
	at, _ := e.frame(in)
	s := suspect{at: cmp.Or(at, e.Start), operation: operationWords[opcode(in)], lanes: 2, slow: isSlow(in), call: routine.At(in)}
	element := in.Type()
	if v, ok := ir.Vector(valueType(in)); ok {
		element, s.lanes = v.Element, v.Lanes
	}
	s.elements, s.elementBits = elementWords[element], e.Function.Module.Bits(element)
	if in.IsCast() {
		s.operation, s.elements = "conversion", ""
	}
	if isVector(in) && e.needsVectorLibrary(in) {
		s.math = mathCallee(in)
	}
	return s
}
