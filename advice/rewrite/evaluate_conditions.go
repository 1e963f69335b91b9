package rewrite

import (
	"loopls/frontend/ast"
	"loopls/loop"
)

// This file evaluates conditions.

// tested returns the 0 or 1 of a comparison.
func (e *evaluator) tested(n ast.Node) number {
	if !isTest(n) {
		return number{}
	}
	switch isTrue, ok := e.truth(n); {
	case !ok:
		return number{typ: intType}
	case isTrue:
		return number{affine: affine{constant: 1}, closeness: exact, typ: intType}
	default:
		return number{closeness: exact, typ: intType}
	}
}

// truth returns the outcome of a condition, if that is known and the condition then has no effect.
func (e *evaluator) truth(n ast.Node) (isTrue, ok bool) {
	switch n := ast.Unparen(n).(type) {
	case *ast.Unary:
		if n.Op == loop.OpNot {
			isTrue, ok = e.truth(n.X)
			return !isTrue, ok
		}
	case *ast.Binary:
		if n.Op == loop.OpAnd || n.Op == loop.OpOr {
			return e.logical(n)
		}
		if isTest(n) {
			return e.compare(n, n.Op, e.number(n.X), e.number(n.Y))
		}
	}
	return e.compare(n, loop.OpNotEqual, e.number(n), number{closeness: exact, typ: intType})
}

func (e *evaluator) logical(n *ast.Binary) (isTrue, ok bool) {
	settles := n.Op == loop.OpOr
	left, leftKnown := e.truth(n.X)
	if leftKnown && left == settles {
		return settles, true
	}
	right, rightKnown := e.truth(n.Y)
	leftIsIdle := leftKnown || e.depth == 0 && right == settles && e.isIdle(n.X)
	return right, rightKnown && leftIsIdle
}

// isIdle reports an expression that need not be evaluated if its value is not used.
func (t *traversal) isIdle(n ast.Node) bool {
	stores := false
	for _, o := range t.flow.in(n) {
		stores = stores || o.store || o.isCall()
	}
	return ast.IsPure(n) && !stores && macroCallAround(n) == nil
}

func (e *evaluator) compare(n ast.Node, op loop.Op, x, y number) (isTrue, ok bool) {
	typ := commonType(x.typ, y.typ)
	x, y = e.convert(x, typ), e.convert(y, typ)
	if min(x.closeness, y.closeness) == unrelated {
		return false, false
	}
	// Each comparison is one of two: `x >= y`, or `x == y`.
	difference := x.minus(y.affine)
	switch op {
	case loop.OpGreater, loop.OpLessOrEqual:
		difference = difference.plus(-1)
	}
	isEquality := op == loop.OpEqual || op == loop.OpNotEqual
	isInverse := op == loop.OpLess || op == loop.OpLessOrEqual || op == loop.OpNotEqual
	below, above := difference.negated(), difference
	if isEquality {
		above = difference.plus(-1)
	}
	if min(x.closeness, y.closeness) == exact {
		switch {
		case e.proves(below), isEquality && e.proves(above):
			return isInverse, true
		case e.proves(difference) && (!isEquality || e.proves(difference.times(-1))):
			return !isInverse, true
		}
	}
	asked := question{answers: []affine{e.lowest(below), e.lowest(above)}, isEquality: isEquality}
	if e.depth == 0 {
		asked.node = n
	}
	*e.open = append(*e.open, asked)
	return false, false
}
