package rewrite

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// floatFacts show where a function counts on IEEE arithmetic. No promise would make a fix right there.
type floatFacts struct {
	testsNaN     bool
	usesInfinity bool
	// watchesExceptions says that it tests the flags of floating-point exceptions, or makes them trap.
	watchesExceptions bool
	truncates         bool // The loop turns a float into an integer.
	// The terms that the loop adds, and those that it subtracts.
	added, subtracted exprSet
}

// nonFinite matches the ways in which LLVM prints an infinity or a NaN.
var nonFinite = regexp.MustCompile(`^(0x[7F]FF[0-9A-F]{13}$|[+-](inf|[qs]?nan))`)

var (
	// classifies matches what isnan, isinf and their kin are lowered to, where that is no comparison.
	classifies = regexp.MustCompile(`^(llvm\.is\.fpclass|_*(isnan|isinf|finite|fpclassify)[fl]?$)`)
	// exceptionFunction matches those of fenv.h.
	exceptionFunction = regexp.MustCompile(`^fe(testexcept|enableexcept|getexceptflag|holdexcept)$`)
)

func (f *floatFacts) read(r reader, in *ir.Instruction, inLoop bool) {
	for _, o := range in.Operands() {
		f.usesInfinity = f.usesInfinity || nonFinite.MatchString(o.Value)
	}
	term := func(i int) loop.Expr {
		value := in.Operand(i).Value
		if strings.HasPrefix(value, "%") {
			return r.spell(value)
		}
		return loop.Number(value)
	}
	switch {
	case classifies.MatchString(in.Callee()):
		f.testsNaN = true
	case exceptionFunction.MatchString(in.Callee()):
		f.watchesExceptions = true
	case in.Op == "fcmp":
		withItself := term(0).Known() && term(0).Equal(term(1))
		f.testsNaN = f.testsNaN || in.Has("uno") || in.Has("ord") || withItself
	case inLoop && (in.Op == "fptosi" || in.Op == "fptoui"):
		f.truncates = true
	case inLoop && in.Op == "fadd":
		f.added = f.added.with(term(0), term(1))
	case inLoop && in.Op == "fsub" && term(1).Known():
		f.subtracted = f.subtracted.with(term(1))
	}
}

// cancels reports whether the loop takes away a term that it added, as code does that rounds to an integer or recovers a rounding error.
func (f *floatFacts) cancels() bool { return f.added.meets(f.subtracted) }

// cancelsAnywhere is cancels for each function of a module as a whole.
func cancelsAnywhere(module *ir.Module) bool {
	known := facts.New(module)
	return slices.ContainsFunc(module.Functions, func(function *ir.Function) bool {
		var f floatFacts
		for _, block := range function.Blocks {
			for _, in := range block.Instructions {
				if in.Op == "fadd" || in.Op == "fsub" {
					f.read(reader{known.Function(function), known.Names}, in, true)
				}
			}
		}
		return f.cancels()
	})
}

// floatsOfFile returns the facts of all functions that a flag reaches. It reports false if they could not be read.
func (s *Site) floatsOfFile() (floatFacts, bool) {
	var f floatFacts
	module := s.WholeFile()
	if module == nil {
		return f, false
	}
	known := facts.New(module)
	for _, function := range module.Functions {
		for _, block := range function.Blocks {
			for _, in := range block.Instructions {
				if !combinesReduction(in) {
					f.read(reader{known.Function(function), known.Names}, in, false)
				}
			}
		}
	}
	return f, true
}

// allowsFastMath reports whether the loop's body would survive `float_control(precise, off)`.
func (f *floatFacts) allowsFastMath() bool { return !f.testsNaN && !f.usesInfinity && !f.cancels() }
