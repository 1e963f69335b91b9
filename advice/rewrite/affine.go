package rewrite

import (
	"slices"
	"strconv"

	"loopls/frontend/ast"
	"loopls/loop"
)

// This file has sums such as `n - 2 * r - 1`, in which nothing wraps or overflows, and writes them as code.

// A symbol is a part of an integer expression that is not taken apart. A traversal makes each once, so pointers tell them apart.
type symbol struct {
	text      string
	outermost loop.Op // Of the text.
	typ       cType

	varies bool // It is a counter, or stands for what a variable held when the iteration began.
	step   int  // By how much it advances in each iteration, if it varies. 0 is not known.
	early  bool // It may be read before the loop, even if the loop would not have read it.

	// value is that of a named constant. Proofs use only its sign, so that they survive a change to it.
	value      int
	isConstant bool
}

func (s *symbol) neverNegative() bool { return s.typ.unsigned || s.isConstant && s.value >= 0 }

type summand struct {
	*symbol
	times int
}

// An affine is a constant plus multiples of symbols. It is never changed.
type affine struct {
	summands []summand
	constant int
}

func (s *symbol) affine() affine { return affine{summands: []summand{{s, 1}}} }

func (a affine) plus(constant int) affine { return affine{a.summands, a.constant + constant} }

func (a affine) minus(b affine) affine { return a.plusTimes(b, -1) }

func (a affine) times(factor int) affine { return affine{}.plusTimes(a, factor) }

func (a affine) plusTimes(b affine, factor int) affine {
	summands := slices.Clone(a.summands)
	for _, more := range b.summands {
		if i := slices.IndexFunc(summands, func(own summand) bool { return own.symbol == more.symbol }); i >= 0 {
			summands[i].times += more.times * factor
		} else {
			summands = append(summands, summand{more.symbol, more.times * factor})
		}
	}
	return affine{slices.DeleteFunc(summands, func(s summand) bool { return s.times == 0 }), a.constant + b.constant*factor}
}

func (a affine) timesOf(s *symbol) int {
	for _, own := range a.summands {
		if own.symbol == s {
			return own.times
		}
	}
	return 0
}

// with puts a value in the place of a symbol.
func (a affine) with(s *symbol, value affine) affine {
	return a.plusTimes(value.minus(s.affine()), a.timesOf(s))
}

func (a affine) isNumber() bool { return len(a.summands) == 0 }

func (a affine) equal(b affine) bool {
	difference := a.minus(b)
	return difference.isNumber() && difference.constant == 0
}

func (a affine) has(test func(*symbol) bool) bool {
	return slices.ContainsFunc(a.summands, func(s summand) bool { return test(s.symbol) })
}

func (a affine) varies() bool { return a.has(func(s *symbol) bool { return s.varies }) }

// slope returns by how much the sum advances in each iteration.
func (a affine) slope() (step int, ok bool) {
	for _, s := range a.summands {
		step += s.times * s.step
	}
	return step, !a.has(func(s *symbol) bool { return s.varies && s.step == 0 })
}

// likely returns the value that a sum of constants has in this build.
func (a affine) likely() (value int, ok bool) {
	for _, s := range a.summands {
		value += s.times * s.value
	}
	return value + a.constant, !a.has(func(s *symbol) bool { return !s.isConstant })
}

// isPlainlyPositive reports a sum that is at least 0 by the signs of its parts.
func (a affine) isPlainlyPositive() bool {
	return a.constant >= 0 && !slices.ContainsFunc(a.summands, func(s summand) bool { return s.times < 0 || !s.neverNegative() })
}

// sides returns what is added and what is subtracted.
func (a affine) sides() (added, subtracted affine) {
	for _, s := range a.summands {
		if s.times > 0 {
			added.summands = append(added.summands, s)
		}
	}
	added.constant = max(a.constant, 0)
	return added, added.minus(a)
}

// widened casts the symbols with which an operation starts, so that C works the sum out in a type of 64 bits.
func (a affine) widened(typeName string) affine {
	if a.isNumber() || len(a.summands) == 1 && a.summands[0].times == 1 && a.constant == 0 {
		return a
	}
	summands := slices.Clone(a.summands)
	first := max(slices.IndexFunc(summands, func(s summand) bool { return s.times > 0 }), 0)
	for i, s := range summands {
		if isProduct := s.times > 1 || s.times < -1; s.typ.bits < 64 && (i == first || isProduct) {
			cast := *s.symbol
			cast.text, cast.outermost = "("+typeName+")"+asOperand(s.text, s.outermost, loop.OpNegate, true), loop.OpNegate
			summands[i].symbol = &cast
		}
	}
	return affine{summands, a.constant}
}

func (a affine) String() string {
	text, _ := a.spelled()
	return text
}

// spelled writes what is added before what is subtracted.
func (a affine) spelled() (text string, outermost loop.Op) {
	added, subtracted := a.sides()
	write := func(operator loop.Op, part string, partOp loop.Op) {
		if text == "" && operator == loop.OpAdd {
			text, outermost = part, partOp
			return
		}
		if text == "" {
			text, outermost = "-"+asOperand(part, partOp, loop.OpMultiply, true), loop.OpNegate
			return
		}
		sign := map[loop.Op]string{loop.OpAdd: " + ", loop.OpSubtract: " - "}[operator]
		text, outermost = asOperand(text, outermost, operator, false)+sign+asOperand(part, partOp, operator, true), operator
	}
	for i, side := range []affine{added, subtracted} {
		operator := []loop.Op{loop.OpAdd, loop.OpSubtract}[i]
		for _, s := range side.summands {
			if s.times == 1 {
				write(operator, s.text, s.outermost)
			} else {
				write(operator, strconv.Itoa(s.times)+" * "+asOperand(s.text, s.outermost, loop.OpMultiply, true), loop.OpMultiply)
			}
		}
		if side.constant > 0 || a.equal(affine{}) && text == "" {
			write(operator, strconv.Itoa(side.constant), loop.OpNumber)
		}
	}
	return text, outermost
}

func (a affine) phrase() phrase {
	text, outermost := a.spelled()
	return phrase{text, outermost}
}

// beside writes the sum as the right operand of an operator.
func (a affine) beside(operator loop.Op) string {
	text, outermost := a.spelled()
	return asOperand(text, outermost, operator, true)
}

func asOperand(text string, outermost, operator loop.Op, onRight bool) string {
	if ast.OperandNeedsParentheses(outermost, operator, onRight) {
		return "(" + text + ")"
	}
	return text
}

// asTest writes that the sum is at least 0. It subtracts nothing, so that it holds for unsigned numbers too,
// and it adds no 1 to what may be the largest number: `i < n` and `i <= n`, never `i < n + 1`.
func (a affine) asTest() string {
	less, greater := " <= ", " >= "
	if added, _ := a.sides(); a.constant < 0 || added.isNumber() {
		a, less, greater = a.plus(1), " < ", " > "
	}
	added, subtracted := a.sides()
	if subtracted.isNumber() {
		return added.beside(loop.OpLess) + greater + subtracted.String()
	}
	return subtracted.beside(loop.OpLess) + less + added.beside(loop.OpLess)
}

// negated returns the sum that is at least 0 just where this one is not.
func (a affine) negated() affine { return a.times(-1).plus(-1) }
