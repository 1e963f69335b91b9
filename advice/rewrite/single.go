package rewrite

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// singlePrecision keeps in float what a constant or a math function drags into double.
//
//	out[i] = sqrt(in[i]) * 0.5;   →   out[i] = sqrtf(in[i]) * 0.5f;
//
// The bits stay the same where every operand is a float exactly, and at most the last operation rounds: a double
// has more than twice a float's digits, so rounding a sum, product, quotient or root twice gives what rounding once does.
type singlePrecision struct{}

func (singlePrecision) applies(s *Site, p Problem) bool {
	isCostly := p.is(VectorCode, loop.Call, loop.HelperCall, loop.NotProfitable, loop.UnsupportedOperation) || p.is(HardwareLoop, loop.Call, loop.HelperCall)
	return (isCostly || p.Goal == RealVectors || p.Goal == FewerPackets || p.Goal == Speed) && s.loopHolds(makesDouble)
}

// doubleWord matches a double constant, as far as the sign of its exponent.
var doubleWord = regexp.MustCompile(`^((\d*\.\d+|\d+\.)([eE]\d*)?|\d+[eE]\d*)$`)

func makesDouble(word string) bool {
	return doubleWord.MatchString(word) || slices.Contains(exactMath, word) || slices.Contains(roundedMath, word)
}

// loopHolds reports whether a name or number in the loop's lines passes a test. It parses nothing.
func (s *Site) loopHolds(test func(word string) bool) bool {
	if s.Loop.End.File != s.Loop.File {
		return false
	}
	text := s.File.Code(frontend.Span{Start: s.Start, End: max(s.Start, s.File.Line(s.Loop.End.Line).End)})
	partsWords := func(r rune) bool { return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.ContainsFunc(strings.FieldsFunc(text, partsWords), test)
}

// A fidelity says how an expression in float compares with the same in double.
type fidelity int

const (
	sameValue   fidelity = iota // Its value is a float exactly.
	roundedOnce                 // It is the double's value, rounded to a float.
	approximate
	mustStay // It may need a double's digits or range, or its type is not known.
)

// A narrowing makes one expression of type double a float.
type narrowing struct {
	*Site
	mayFuse   bool // The loop multiplies and adds, and the compiler may fuse two operations of one type.
	toInteger bool // The result is truncated, so a constant such as 255.9999999 must not round up.
	edits     []edit.Edit
}

func (singlePrecision) apply(s *Site, _ Problem) []edit.Plan {
	f, ok := s.plainFlow()
	// C89 has no sqrtf. Code that cancels a term counts on its rounding.
	if !ok || s.C89 || s.code.floats.cancels() {
		return nil
	}
	var exact, all []edit.Edit
	for n := range ast.All[ast.Node](s.Stmt.Body) {
		if s.inMacroCall(n) || !s.Func.MacrosAreWhole(n) {
			continue
		}
		t := narrowing{Site: s, mayFuse: f.multipliesAndAdds()}
		switch t.result(n) {
		case sameValue:
			exact, all = append(exact, t.edits...), append(all, t.edits...)
		case approximate:
			all = append(all, t.edits...)
		}
	}
	var plans []edit.Plan
	step := edit.Step{Action: "compute in `float`, not `double`", Edits: exact}
	if len(exact) > 0 {
		plans = append(plans, edit.Plan{step})
	}
	if len(all) > len(exact) {
		step.Edits, step.Promise, step.Rounds = all, "the loop's arithmetic may round differently, and must stay within the range of a `float`", true
		plans = append(plans, edit.Plan{step})
	}
	return plans
}

// result narrows the double that a node converts or compares. It returns mustStay for any other node.
func (t *narrowing) result(n ast.Node) fidelity {
	switch n := n.(type) {
	case *ast.Assign:
		if n.Op == 0 {
			return t.converted(n.Value, t.typeOf(n.Target))
		}
		if t.typeOf(n.Target) == floatType && t.typeOf(n.Value) == doubleType {
			return settled(t.operation(n.Op, t.walk(n.Value)), floatType)
		}
	case *ast.Var:
		if declaration, ok := n.Parent().(*ast.Decl); ok && !n.Derived && n.Value != nil {
			return t.converted(n.Value, t.typeNamed(declaration.Type))
		}
	case *ast.Cast:
		return t.converted(n.X, t.typeOf(n))
	case *ast.Binary:
		if mirrored[n.Op] != 0 && commonType(t.typeOf(n.X), t.typeOf(n.Y)) == doubleType && t.readsFloat(n) {
			// A threshold that moves by a rounding changes which branch is taken, which is more than a promise should cover.
			if max(t.walk(n.X), t.walk(n.Y)) == sameValue {
				return sameValue
			}
		}
	}
	return mustStay
}

func (t *narrowing) converted(value ast.Node, to cType) fidelity {
	_, isConstant := ast.Unparen(value).(*ast.Literal)
	if t.typeOf(value) != doubleType || isConstant || to != floatType && (!to.isInteger() || !t.readsFloat(value)) {
		return mustStay
	}
	t.toInteger = to.isInteger()
	own := settled(t.walk(value), to)
	// A wide integer is there to hold more digits than a float has.
	if own == approximate && t.toInteger && to.bits > intBits {
		return mustStay
	}
	return own
}

func (t *narrowing) readsFloat(n ast.Node) bool {
	return slices.ContainsFunc(t.accessesIn(n), func(a access) bool { return a.cType() == floatType })
}

// settled returns how a value compares once it is converted to a type.
func settled(own fidelity, to cType) fidelity {
	switch {
	case own != roundedOnce:
		return own
	case to == floatType:
		return sameValue
	}
	return approximate
}

// walk collects the edits for an operand of an operation on doubles.
func (t *narrowing) walk(n ast.Node) fidelity {
	n = ast.Unparen(n)
	switch own := t.typeOf(n); {
	case own == floatType, own.isInteger() && own.bits <= 16:
		return sameValue
	case own.isInteger():
		if value, ok := literalValue(n); ok && float64(float32(value)) == float64(value) {
			return sameValue
		}
		return mustStay
	case own != doubleType:
		return mustStay
	}
	switch n := n.(type) {
	case *ast.Literal:
		return t.constant(n)
	case *ast.Unary:
		if n.Op == loop.OpNegate {
			return t.walk(n.X)
		}
	case *ast.Conditional:
		return max(t.walk(n.Then), t.walk(n.Else))
	case *ast.Binary:
		return t.operation(n.Op, max(t.walk(n.X), t.walk(n.Y)))
	case *ast.Call:
		return t.call(n)
	}
	return mustStay // A variable of type double, or a cast to it, is no accident.
}

func (t *narrowing) operation(op loop.Op, operands fidelity) fidelity {
	if operands == sameValue && (op == loop.OpDivide || !t.mayFuse) {
		return roundedOnce
	}
	return max(operands, approximate)
}

func (t *narrowing) constant(n *ast.Literal) fidelity {
	const (
		wholeNumbers = 1 << 24 // Above this a float skips some.
		smallest     = 1e-18   // Its square is still a normal float.
	)
	value, err := strconv.ParseFloat(n.Number, 64)
	size := math.Abs(value)
	t.edits = append(t.edits, edit.Insert(n.Span().End, "f"))
	shortest, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', -1, 32), 64)
	switch {
	case err == nil && float64(float32(value)) == value:
		return sameValue
	case err != nil || size > wholeNumbers || size < smallest || t.toInteger && shortest != value:
		return mustStay
	}
	return approximate
}

func (t *narrowing) call(n *ast.Call) fidelity {
	function, _ := t.mathCall(n)
	arguments := slices.Max(lists.Map(n.Args, t.walk))
	if !isOverloaded(n) {
		t.edits = append(t.edits, edit.Insert(n.Func.Span().End, "f"))
	} else if slices.ContainsFunc(n.Args, func(argument ast.Node) bool { return t.typeOf(argument).isInteger() }) {
		return mustStay
	}
	switch {
	case function == "fabs", arguments == sameValue && slices.Contains(exactMath, function):
		return arguments
	case function == "sqrt" && arguments == sameValue:
		return roundedOnce
	}
	return max(arguments, approximate)
}
