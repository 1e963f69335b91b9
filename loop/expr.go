package loop

import (
	"slices"
	"strconv"
	"strings"
)

// An Expr is an expression in the source's terms: a trip count, a guard, or
// the subject of a cause. The zero value is one that is not known. An Expr is
// never changed, so its operands may be shared.
type Expr struct {
	Op       Op
	Text     string // A leaf's spelling, or the name of a member.
	Operands []Expr
}

// An Op says what an Expr computes.
type Op uint8

// The operations. The comments show the operands of those that are no plain operator.
const (
	_ Op = iota

	OpName     // A variable or a function.
	OpNumber   // An integer or a floating-point constant.
	OpVerbatim // Text that is taken whole: a flag, a pragma's option, or code as it is written.

	OpMember // object.Text
	OpArrow  // pointer->Text
	OpIndex  // array[index]
	OpCall   // function(arguments...)

	OpNegate
	OpNot
	OpComplement
	OpDereference
	OpAddress
	OpIncrement
	OpDecrement

	OpMultiply
	OpDivide
	OpRemainder
	OpAdd
	OpSubtract
	OpShiftLeft
	OpShiftRight
	OpLess
	OpLessOrEqual
	OpGreater
	OpGreaterOrEqual
	OpEqual
	OpNotEqual
	OpBitAnd
	OpBitXor
	OpBitOr
	OpAnd
	OpOr

	OpChoice // condition ? yes : no
	OpNoWrap // The subscript of an access does not wrap; with no operand, the counter does not.
)

// Name returns a variable or a function, which is unknown if it has no name.
func Name(name string) Expr { return leaf(OpName, name) }

// Verbatim returns text that is not taken apart, which is unknown if it is empty.
func Verbatim(text string) Expr { return leaf(OpVerbatim, text) }

// Number returns a constant as it is spelled.
func Number(spelling string) Expr { return leaf(OpNumber, spelling) }

// Int returns an integer constant.
func Int(value int64) Expr { return Number(strconv.FormatInt(value, 10)) }

func leaf(op Op, text string) Expr {
	if text == "" {
		return Expr{}
	}
	return Expr{Op: op, Text: text}
}

// Compose applies an operation. The result is known only if all operands are.
func Compose(op Op, operands ...Expr) Expr {
	if slices.ContainsFunc(operands, Expr.IsZero) {
		return Expr{}
	}
	return Expr{Op: op, Operands: operands}
}

// Select returns object.name for OpMember, and object->name for OpArrow.
func Select(op Op, object Expr, name string) Expr {
	member := Compose(op, object)
	if member.Known() {
		member.Text = name
	}
	return member
}

// All joins conditions with &&. It is unknown if there are none.
func All(conditions ...Expr) Expr { return Chain(OpAnd, conditions...) }

// Any joins conditions with ||. It is unknown if there are none.
func Any(conditions ...Expr) Expr { return Chain(OpOr, conditions...) }

// Chain joins operands from left to right with a binary operation. It is unknown if there are none.
func Chain(op Op, operands ...Expr) Expr {
	if len(operands) == 0 {
		return Expr{}
	}
	joined := operands[0]
	for _, operand := range operands[1:] {
		joined = Compose(op, joined, operand)
	}
	return joined
}

// Conditions undoes All: it returns what must all hold for e to hold.
func (e Expr) Conditions() []Expr {
	switch {
	case e.IsZero():
		return nil
	case e.Op == OpAnd:
		return append(e.Operands[0].Conditions(), e.Operands[1].Conditions()...)
	}
	return []Expr{e}
}

// FirstKnown returns the first of the expressions that is known.
func FirstKnown(candidates ...Expr) Expr {
	if i := slices.IndexFunc(candidates, Expr.Known); i >= 0 {
		return candidates[i]
	}
	return Expr{}
}

// Known reports whether there is an expression.
func (e Expr) Known() bool { return e.Op != 0 }

// IsZero is the opposite of Known, under the name that the JSON encoder asks for.
func (e Expr) IsZero() bool { return e.Op == 0 }

// Equal reports whether two expressions have the same shape and the same leaves.
func (e Expr) Equal(other Expr) bool {
	return e.Op == other.Op && e.Text == other.Text && slices.EqualFunc(e.Operands, other.Operands, Expr.Equal)
}

// Int returns the value of an integer constant.
func (e Expr) Int() (value int, ok bool) {
	if e.Op != OpNumber {
		return 0, false
	}
	value, err := strconv.Atoi(e.Text)
	return value, err == nil
}

// Negative returns x for -x, which may be a constant.
func (e Expr) Negative() (magnitude Expr, ok bool) {
	if e.Op == OpNegate {
		return e.Operands[0], true
	}
	digits, ok := strings.CutPrefix(e.Text, "-")
	return Number(digits), ok && e.Op == OpNumber
}
