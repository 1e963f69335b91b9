// Package routine tells whether a call of a vector math routine fits its caller.
//
// clang picks a routine of a vector library by its number of lanes alone. So SSE2 code can call
//
//	%r = call <4 x double> @_ZGVdN4v_cos(<4 x double> %x)
//
// with the argument in two SSE registers, where the routine reads one AVX register.
package routine

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/machine/target"
)

// An instructionSet is what a vector routine expects of its caller.
type instructionSet struct {
	name   string
	family string // As in target.Target.
	// These are among a function's "target-features": registers if it has those that
	// hold the arguments, and instructions if it has all that the routine may use.
	registers, instructions string
}

var (
	sse    = instructionSet{"SSE", "x86", "+sse", "+sse"}
	avx    = instructionSet{"AVX", "x86", "+avx", "+avx"}
	avx2   = instructionSet{"AVX2", "x86", "+avx", "+avx2"}
	avx512 = instructionSet{"AVX-512", "x86", "+avx512f", "+avx512f"}
	sve    = instructionSet{"SVE", "aarch64", "+sve", "+sve"}

	// The vector function ABI puts a letter for the set after `_ZGV`.
	setsByPrefix = map[string]instructionSet{"_ZGVb": sse, "_ZGVc": avx, "_ZGVd": avx2, "_ZGVe": avx512, "_ZGVs": sve}
	// The names of Intel's SVML have no such letter, so the size of the vector tells.
	x86SetsByBits = map[int]instructionSet{128: sse, 256: avx, avx512Bits: avx512}
)

const (
	avx512Bits = 512
	svmlPrefix = "__svml_"
)

// A Call is one call of a function, which need not be a vector routine.
type Call struct {
	Caller *ir.Function
	Symbol string
	Bits   int // Of its vectors.
}

// At returns the call that an instruction makes. For any but a direct call, the result always fits.
func At(in *ir.Instruction) Call {
	call := Call{Caller: in.Block.Function, Symbol: in.Callee()}
	if call.Symbol != "" {
		call.Bits = call.Caller.Module.Bits(in.Operand(0).Type)
	}
	return call
}

// mathIntrinsic matches those that a library may have a routine for.
var mathIntrinsic = regexp.MustCompile(`^llvm\.(a?(sin|cos|tan)h?|atan2|sincos|(exp|log)(2|10)?|pow)\.v\d`)

// MayReplace returns the call that x86's backend may put in the place of a vector intrinsic, if -fveclib names a
// library. That, too, goes by the number of lanes. The call has no Symbol, since it depends on the library.
func MayReplace(in *ir.Instruction) (call Call, ok bool) {
	call = At(in)
	ok = mathIntrinsic.MatchString(call.Symbol) && target.Of(call.Caller.Module.Triple).Family == sse.family
	call.Symbol = ""
	return call, ok
}

// A Fit says how well a routine suits its caller.
type Fit int

// The fits, from the best to the worst.
const (
	Fits Fit = iota
	// NewerCPU passes its arguments rightly. glibc then picks code that the CPU has, but another library need not.
	NewerCPU
	// NeedsZMM is right only if the backend uses AVX-512's whole registers, which it avoids for many CPUs.
	NeedsZMM
	// WrongRegisters passes its arguments where the routine does not look for them.
	WrongRegisters
	// OtherMachine calls a routine of another architecture.
	OtherMachine
)

func (c Call) expectedSet() (set instructionSet, ok bool) {
	if c.Symbol == "" || strings.HasPrefix(c.Symbol, svmlPrefix) {
		set, ok = x86SetsByBits[c.Bits]
		return set, ok
	}
	set, ok = setsByPrefix[c.Symbol[:min(len(c.Symbol), len("_ZGVd"))]]
	return set, ok
}

// Fit holds the routine's instruction set against the caller's.
func (c Call) Fit() Fit {
	set, ok := c.expectedSet()
	if !ok {
		return Fits
	}
	features := strings.Split(c.Caller.Attribute("target-features"), ",")
	legalBits, _ := strconv.Atoi(c.Caller.Attribute("min-legal-vector-width")) // Without the attribute it is 0.
	switch {
	case target.Of(c.Caller.Module.Triple).Family != set.family:
		return OtherMachine
	case !slices.Contains(features, set.registers):
		return WrongRegisters
	case set == avx512 && legalBits < avx512Bits:
		return NeedsZMM
	case !slices.Contains(features, set.instructions):
		return NewerCPU
	}
	return Fits
}

// Harm says what goes wrong with a call that does not fit, in words that follow "clang calls".
func (c Call) Harm() string {
	set, _ := c.expectedSet()
	result := "gives wrong results"
	switch c.Fit() {
	case OtherMachine:
		result = "will not link"
	case NewerCPU:
		result = "may fail on a CPU without it"
	default:
	}
	routine := "the " + set.name + " routine `" + c.Symbol + "`"
	if c.Symbol == "" {
		routine = "a routine for " + set.name
	}
	return fmt.Sprintf("%s from code that does not use %s, which %s", routine, set.name, result)
}
