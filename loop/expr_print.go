package loop

import (
	"slices"
	"strings"
)

// A precedence says how tightly an expression binds, as in C.
type precedence int

const (
	bindsChoice precedence = iota
	bindsOr
	bindsAnd
	bindsBitOr
	bindsBitXor
	bindsBitAnd
	bindsEquality
	bindsRelation
	bindsShift
	bindsSum
	bindsProduct
	bindsPrefix
	bindsPostfix
)

type operator struct {
	symbol string
	binds  precedence
}

var operators = [...]operator{
	OpName: {"", bindsPostfix}, OpNumber: {"", bindsPostfix}, OpVerbatim: {"", bindsChoice},
	OpMember: {".", bindsPostfix}, OpArrow: {"->", bindsPostfix}, OpIndex: {"[", bindsPostfix}, OpCall: {"(", bindsPostfix},

	OpNegate: {"-", bindsPrefix}, OpNot: {"!", bindsPrefix}, OpComplement: {"~", bindsPrefix},
	OpDereference: {"*", bindsPrefix}, OpAddress: {"&", bindsPrefix},
	OpIncrement: {"++", bindsPrefix}, OpDecrement: {"--", bindsPrefix},

	OpMultiply: {"*", bindsProduct}, OpDivide: {"/", bindsProduct}, OpRemainder: {"%", bindsProduct},
	OpAdd: {"+", bindsSum}, OpSubtract: {"-", bindsSum},
	OpShiftLeft: {"<<", bindsShift}, OpShiftRight: {">>", bindsShift},
	OpLess: {"<", bindsRelation}, OpLessOrEqual: {"<=", bindsRelation},
	OpGreater: {">", bindsRelation}, OpGreaterOrEqual: {">=", bindsRelation},
	OpEqual: {"==", bindsEquality}, OpNotEqual: {"!=", bindsEquality},
	OpBitAnd: {"&", bindsBitAnd}, OpBitXor: {"^", bindsBitXor}, OpBitOr: {"|", bindsBitOr},
	OpAnd: {"&&", bindsAnd}, OpOr: {"||", bindsOr},

	OpChoice: {"?", bindsChoice}, OpNoWrap: {" does not wrap", bindsRelation},
}

const theCounter = "the counter"

// String prints the expression as C, with the parentheses that a person would write. An unknown one is "".
func (e Expr) String() string {
	if len(e.Operands) == 0 && e.Op != OpNoWrap {
		return e.Text
	}
	var out strings.Builder
	e.print(&out, bindsChoice)
	return out.String()
}

// Len returns how many bytes the expression takes when printed.
func (e Expr) Len() int { return len(e.String()) }

func (e Expr) binds() precedence {
	if e.Op == OpNumber && e.Text[0] == '-' {
		return bindsPrefix
	}
	return operators[e.Op].binds
}

// print writes e in a place where what binds less tightly than context needs parentheses.
func (e Expr) print(out *strings.Builder, context precedence) {
	symbol, binds := operators[e.Op].symbol, e.binds()
	if binds < context {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	switch {
	case e.Op == OpNoWrap && len(e.Operands) == 0:
		out.WriteString(theCounter + symbol)
	case e.Op == OpNoWrap:
		out.WriteString(e.Operands[0].String() + symbol)
	case len(e.Operands) == 0:
		out.WriteString(e.Text)
	case binds == bindsPostfix:
		e.printPostfix(out)
	case binds == bindsPrefix:
		out.WriteString(symbol)
		e.Operands[0].print(out, bindsPrefix)
	case e.Op == OpChoice:
		e.Operands[0].print(out, bindsOr)
		out.WriteString(" ? ")
		e.Operands[1].print(out, bindsOr)
		out.WriteString(" : ")
		e.Operands[2].print(out, bindsChoice)
	default:
		left, right := e.Operands[0], e.Operands[1]
		left.print(out, max(binds, e.forClarity(left)))
		out.WriteString(" " + symbol + " ")
		right.print(out, max(binds+1, e.forClarity(right)))
	}
}

// forClarity returns how tightly an operand must bind for people to write it without parentheses, where C asks for less.
func (e Expr) forClarity(operand Expr) precedence {
	switch binds := e.binds(); {
	case binds == bindsShift, bindsBitOr <= binds && binds <= bindsBitAnd:
		return bindsProduct
	case e.isComparison() && slices.ContainsFunc(operand.Operands, Expr.isComparison):
		return bindsPrefix
	}
	return bindsChoice
}

func (e Expr) isComparison() bool { return OpLess <= e.Op && e.Op <= OpNotEqual }

func (e Expr) printPostfix(out *strings.Builder) {
	e.Operands[0].print(out, bindsPostfix)
	out.WriteString(operators[e.Op].symbol + e.Text)
	for i, argument := range e.Operands[1:] {
		if i > 0 {
			out.WriteString(", ")
		}
		argument.print(out, bindsChoice)
	}
	switch e.Op {
	case OpIndex:
		out.WriteByte(']')
	case OpCall:
		out.WriteByte(')')
	default:
	}
}

// MarshalText writes the expression as String does.
func (e Expr) MarshalText() ([]byte, error) { return []byte(e.String()), nil }
