package rewrite

import (
	"maps"
	"math"
	"slices"

	"loopls/frontend/ast"
	"loopls/loop"
)

// This file works out the integer expressions of one iteration as sums, from what is known of the counter.
// All that the rewrites of a range drop or replace is proven here. How they cut the range is only a guess.

// A closeness says how a sum stands to the value that C computes.
type closeness int

const (
	unrelated closeness = iota
	guessed             // They are equal unless something wrapped.
	modular             // They are equal in the bits of the expression's type.
	exact
)

// A number is what is known of an expression. Its type may be known where its sum is not.
type number struct {
	affine
	closeness closeness
	typ       cType
	// source is an expression of the loop that has this value and type. It is set for the arguments of a call.
	source ast.Node
}

// A place is a variable, or a member such as `d->pos`.
type place = symbolKey

// An evaluator follows one iteration through the body.
type evaluator struct {
	*traversal
	known  []affine // Each is at least 0.
	values map[place]number
	inner  []innerCounter // Of the loops around the current statement, the outermost first.
	masks  []affine       // Each is taken to be one less than a power of two.
	depth  int            // Of calls and macros. Above 0, nodes may be of another text.

	open *[]question
}

// An innerCounter stays between two values.
type innerCounter struct {
	*symbol
	least, most affine
}

// A question is a test that the known sums do not settle. Each of its answers is a sum that would, were it at least 0.
type question struct {
	node    ast.Node // Nil inside a macro or a function.
	answers []affine
	// isEquality says that the two answers leave out one value, and isRange that only the one answer brings a gain.
	isEquality, isRange bool
}

func (t *traversal) evaluator(more ...affine) *evaluator {
	e := &evaluator{traversal: t, known: slices.Concat(t.known, more), values: map[place]number{}, open: new([]question)}
	e.values[placeOf(t.variable)] = number{affine: t.index.affine(), closeness: exact, typ: t.index.typ}
	return e
}

// branch returns an evaluator whose assignments leave this one as it is.
func (e *evaluator) branch() *evaluator {
	other := *e
	other.values = maps.Clone(e.values)
	return &other
}

func placeOf(v *ast.Var) place { return place{v.Name, v} }

func (e *evaluator) placeAt(n ast.Node) place {
	if name, ok := ast.Unparen(n).(*ast.Ident); ok && name.Var != nil {
		return placeOf(name.Var)
	}
	if e.depth > 0 {
		return place{}
	}
	return place{text: e.site.File.Code(ast.Unparen(n).Span())}
}

// fixed returns the value of an expression in a type, if it is the same throughout the loop.
func (e *evaluator) fixed(n ast.Node, typ cType) (affine, bool) {
	value := e.number(n)
	if value.closeness != exact && value.typ.isInteger() && e.isInvariant(n) {
		value.affine, value.closeness = e.symbolFor(n, value.typ).affine(), exact
	}
	value = e.convert(value, typ)
	return value.affine, value.closeness == exact && !value.varies()
}

// number evaluates an expression. An invariant that is no sum becomes a symbol.
func (e *evaluator) number(n ast.Node) number {
	n = ast.Unparen(n)
	at := e.placeAt(n)
	if value, ok := e.values[at]; ok {
		return value
	}
	value := e.takeApart(n)
	isWhole := value.closeness == unrelated || value.closeness != exact && e.symbols[at] != nil
	if isWhole && e.depth == 0 && value.typ.isInteger() && e.isInvariant(n) {
		return number{affine: e.symbolFor(n, value.typ).affine(), closeness: exact, typ: value.typ}
	}
	return value
}

func (e *evaluator) takeApart(n ast.Node) number {
	switch n := n.(type) {
	case *ast.Literal:
		return e.literal(n)
	case *ast.Ident:
		return e.named(n)
	case *ast.Cast:
		if e.depth == 0 {
			return e.convert(e.number(n.X), e.site.typeNamed(castType(n)))
		}
	case *ast.Unary:
		if n.Op == loop.OpNegate {
			return e.arithmetic(loop.OpSubtract, number{closeness: exact, typ: intType}, e.number(n.X))
		}
		if n.Op == loop.OpDereference {
			return number{typ: e.objectType(n)}
		}
		return e.tested(n)
	case *ast.Binary:
		return e.binary(n)
	case *ast.Conditional:
		return e.choice(n.Cond, e.sourced(n.Then), e.sourced(n.Else))
	case *ast.Call:
		return e.call(n)
	case *ast.Index, *ast.Member:
		return number{typ: e.objectType(n)}
	}
	return number{}
}

// sourced is number, and notes the expression if it is the loop's.
func (e *evaluator) sourced(n ast.Node) number {
	value := e.number(n)
	if e.depth == 0 {
		value.source = n
	}
	return value
}

func (e *evaluator) choice(condition ast.Node, then, otherwise number) number {
	typ := commonType(then.typ, otherwise.typ)
	then, otherwise = e.convert(then, typ), e.convert(otherwise, typ)
	if test, ok := ast.Unparen(condition).(*ast.Binary); ok && e.depth > 0 && (test.Op == loop.OpLess || test.Op == loop.OpGreater) {
		x, y := e.number(test.X), e.number(test.Y)
		isExact := min(x.closeness, y.closeness, then.closeness, otherwise.closeness) == exact
		if isExact && commonType(x.typ, y.typ) == typ && x.typ == y.typ && x.equal(then.affine) && y.equal(otherwise.affine) {
			return e.pick(test.Op, then, otherwise)
		}
	}
	switch isTrue, ok := e.truth(condition); {
	case !ok:
		return number{typ: typ}
	case isTrue:
		return then
	default:
		return otherwise
	}
}

func (e *evaluator) binary(n *ast.Binary) number {
	if isTest(n) {
		return e.tested(n)
	}
	x, y := e.number(n.X), e.number(n.Y)
	if n.Op == loop.OpShiftLeft || n.Op == loop.OpShiftRight {
		return number{typ: x.typ.promoted()}
	}
	return e.arithmetic(n.Op, x, y)
}

func (e *evaluator) arithmetic(op loop.Op, x, y number) number {
	typ := commonType(x.typ, y.typ)
	x, y = e.convert(x, typ), e.convert(y, typ)
	result := number{closeness: min(x.closeness, y.closeness), typ: typ}
	switch {
	case result.closeness == unrelated:
	case op == loop.OpAdd:
		result.affine = x.plusTimes(y.affine, 1)
	case op == loop.OpSubtract:
		result.affine = x.minus(y.affine)
	case op == loop.OpMultiply && y.isNumber():
		result.affine = x.times(y.constant)
	case op == loop.OpMultiply && x.isNumber():
		result.affine = y.times(x.constant)
	case op == loop.OpRemainder || op == loop.OpBitAnd:
		return e.reduced(op, x, y)
	default:
		result.closeness = unrelated
	}
	// Larger factors come only from hashes, and would overflow here too.
	isHuge := func(factor int) bool { return factor > math.MaxInt32 || factor < -math.MaxInt32 }
	if isHuge(result.constant) || slices.ContainsFunc(result.summands, func(s summand) bool { return isHuge(s.times) }) {
		return number{typ: typ}
	}
	// Signed arithmetic does not overflow in a correct program.
	if typ.unsigned && result.closeness >= modular {
		if result.closeness = modular; e.fits(result.affine, typ) {
			result.closeness = exact
		}
	}
	return result
}

// reduced evaluates `x % y` or `x & y` where that leaves x as it is, or only takes back the y of `(i + y - 1) % y`.
func (e *evaluator) reduced(op loop.Op, x, y number) number {
	unknown, kept, most := number{typ: x.typ}, x.affine, y.plus(-1)
	if !x.varies() || y.varies() || y.closeness != exact {
		return unknown
	}
	if op == loop.OpBitAnd {
		if most = y.affine; !isLowBits(most) && !slices.ContainsFunc(e.masks, most.equal) {
			return unknown
		}
	} else if y.has(func(s *symbol) bool { return x.timesOf(s) > 0 }) {
		kept = x.minus(y.affine)
	}
	isInRange := true
	for _, limit := range []affine{kept, most.minus(kept)} {
		if !e.proves(limit) {
			isInRange, *e.open = false, append(*e.open, question{answers: []affine{e.lowest(limit)}, isRange: true})
		}
	}
	if !isInRange || x.closeness != exact {
		return unknown
	}
	return number{affine: kept, closeness: exact, typ: x.typ}
}

// isLowBits reports a constant that is one less than a power of two.
func isLowBits(mask affine) bool {
	value, ok := mask.likely()
	return ok && value > 0 && value&(value+1) == 0
}
