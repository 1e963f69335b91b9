package advice

import (
	"regexp"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// floatFacts show where a function counts on IEEE arithmetic. No promise would make a fix right there.
type floatFacts struct {
	testsNaN     bool
	usesInfinity bool
	// The terms that the loop adds, and those that it subtracts.
	added, subtracted []string
}

var nonFinite = regexp.MustCompile(`^(0x[7F]FF[0-9A-F]{13}$|[+-](inf|[qs]?nan))`)

func (f *floatFacts) read(in *ir.Instruction, n *names.Names, inLoop bool) {
	var terms []string
	for _, o := range in.Operands() {
		f.usesInfinity = f.usesInfinity || nonFinite.MatchString(o.Value)
		switch {
		case in.Op != "fcmp" && in.Op != "fadd" && in.Op != "fsub":
		case strings.HasPrefix(o.Value, "%"):
			terms = append(terms, n.Value(in.Block.Function, o.Value).String())
		default:
			terms = append(terms, o.Value)
		}
	}
	switch {
	case strings.HasPrefix(in.Callee(), "llvm.is.fpclass"):
		f.testsNaN = true
	case in.Op == "fcmp":
		f.testsNaN = f.testsNaN || in.Has("uno") || in.Has("ord") || terms[0] != "" && terms[0] == terms[1]
	case inLoop && in.Op == "fadd":
		f.added = union(f.added, terms...)
	case inLoop && in.Op == "fsub" && terms[1] != "":
		f.subtracted = union(f.subtracted, terms[1])
	}
}

// cancels reports whether the loop takes away a term that it added, as code does that rounds to an integer or recovers a rounding error.
func (f *floatFacts) cancels() bool { return intersects(f.added, f.subtracted) }

// allowsFastMath reports whether the loop's body would survive `float_control(precise, off)`.
func (f *floatFacts) allowsFastMath() bool { return !f.testsNaN && !f.usesInfinity && !f.cancels() }
