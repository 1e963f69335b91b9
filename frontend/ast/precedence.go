package ast

import "loopls/loop"

// Statements returns the statements of a block, or else the one statement.
func Statements(n Node) []Node {
	if block, ok := n.(*Block); ok {
		return block.Children()
	}
	return []Node{n}
}

// How tightly operators bind, from the loosest.
const (
	bindsAsComma = iota
	bindsAsChoice
	bindsAsOr
	bindsAsAnd
	bindsAsBits // C has three levels here, but compilers warn where code relies on them.
	bindsAsComparison
	bindsAsShift
	bindsAsSum
	bindsAsProduct
	bindsAsPrefix
	bindsAsName
)

func binding(op loop.Op) int {
	switch op {
	case loop.OpName, loop.OpNumber, loop.OpMember, loop.OpArrow, loop.OpIndex, loop.OpCall:
		return bindsAsName
	case loop.OpNegate, loop.OpNot, loop.OpComplement, loop.OpDereference, loop.OpAddress, loop.OpIncrement, loop.OpDecrement:
		return bindsAsPrefix
	case loop.OpMultiply, loop.OpDivide, loop.OpRemainder:
		return bindsAsProduct
	case loop.OpAdd, loop.OpSubtract:
		return bindsAsSum
	case loop.OpShiftLeft, loop.OpShiftRight:
		return bindsAsShift
	case loop.OpLess, loop.OpLessOrEqual, loop.OpGreater, loop.OpGreaterOrEqual, loop.OpEqual, loop.OpNotEqual:
		return bindsAsComparison
	case loop.OpBitAnd, loop.OpBitXor, loop.OpBitOr:
		return bindsAsBits
	case loop.OpAnd:
		return bindsAsAnd
	case loop.OpOr:
		return bindsAsOr
	case loop.OpChoice:
		return bindsAsChoice
	}
	return bindsAsComma
}

// Outermost returns the last operation of an expression. A cast counts as loop.OpNot, which binds as tightly.
// It is 0 for an assignment, a comma and what is not understood.
func Outermost(n Node) loop.Op {
	switch n := n.(type) {
	case *Literal:
		if n.Number != "" && (n.Number[0] == '-' || n.Number[0] == '+') {
			return loop.OpNegate
		}
		return loop.OpNumber
	case *Ident, *Paren, *Call, *Index, *Member:
		return loop.OpName
	case *Cast, *Sizeof:
		return loop.OpNot
	case *Unary:
		return n.Op
	case *Binary:
		return n.Op
	case *Conditional:
		return loop.OpChoice
	}
	return 0
}

// NeedsParentheses reports whether an expression with a given last operation must stand in parentheses to take a node's place.
func NeedsParentheses(place Node, outermost loop.Op) bool {
	own := binding(outermost)
	if own == bindsAsName {
		return false
	}
	switch parent := place.Parent().(type) {
	case *Binary:
		return OperandNeedsParentheses(outermost, parent.Op, place == parent.Y)
	case *Index:
		return place == parent.X
	case *Call:
		// A macro may not put its parameters in parentheses.
		callee, _ := parent.Func.(*Ident)
		return place == parent.Func || own == bindsAsComma || callee != nil && callee.Macro
	case *Conditional:
		return own <= bindsAsChoice
	case *Assign:
		return own == bindsAsComma || place == parent.Target && own < bindsAsPrefix
	case *Var:
		return own == bindsAsComma
	case *Paren, *ExprStmt, *If, *Loop, *Switch, *Jump, *Comma:
		return false
	}
	return true
}

// OperandNeedsParentheses reports whether an expression must stand in parentheses on one side of a binary operator.
func OperandNeedsParentheses(outermost, operator loop.Op, onRight bool) bool {
	own, outer := binding(outermost), binding(operator)
	if own < bindsAsPrefix && outermost != operator {
		// Compilers warn of `a + b & c`, `a + b << c` and `a && b || c`.
		if outer == bindsAsBits || outer == bindsAsShift || outer == bindsAsOr && own == bindsAsAnd {
			return true
		}
	}
	// `a-i` must not become `a--1`.
	joinsSigns := onRight && outer == bindsAsSum && own == bindsAsPrefix && outermost != loop.OpNot && outermost != loop.OpDereference
	return own < outer || own == outer && (onRight || own == bindsAsComparison) || joinsSigns
}
