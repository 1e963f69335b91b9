package rewrite

import (
	"strconv"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// A comparison is a test of a variable against a bound, after C's conversions.
type comparison struct {
	at       loop.Position
	variable loop.Expr
	bound    string // As the IR has it.
	widened  bool   // The variable is converted to a larger type.
	unsigned bool
}

// comparisonsIn reads an integer comparison from each side that is a variable.
func (r reader) comparisonsIn(in *ir.Instruction) (found []comparison) {
	for side := range 2 {
		value := r.Def(in.Operand(side).Value)
		widened := value != nil && (value.Op == "sext" || value.Op == "zext")
		if widened {
			value = r.Def(value.Operand(0).Value)
		}
		if value != nil && value.Op == "load" {
			found = append(found, comparison{
				at: in.Location.Position, variable: r.names.Object(value).Expr, bound: in.Operand(1 - side).Value,
				widened: widened, unsigned: strings.HasPrefix(in.Predicate(), "u"),
			})
		}
	}
	return found
}

// testsInCounterType reports whether the loop's test keeps its meaning if the bound is converted to the counter's type.
// OpenMP does that, whereas C converts the counter if the bound's type is larger or unsigned.
func (s *Site) testsInCounterType() bool {
	c, ok := s.counterNamed(s.advanced())
	if !ok || s.Stmt.Cond == nil {
		return false
	}
	tests := lists.Filter(s.code.comparisons, func(test comparison) bool {
		return test.variable.Equal(c.object) && s.Stmt.Cond.Span().Contains(s.File.Offset(test.at))
	})
	start, isNumber := ast.Expr(s.startOf(c)).Int()
	neverNegative := isNumber && start >= 0 && !countsDown(s.Stmt)
	return len(tests) > 0 && lists.All(tests, func(test comparison) bool { return test.keepsType(c.access, neverNegative) })
}

// keepsType reports whether a comparison means the same if it is made in the type of its variable.
func (test comparison) keepsType(variable access, neverNegative bool) bool {
	losesSign := test.unsigned && variable.class == names.Signed
	bound, err := strconv.ParseInt(test.bound, 10, variable.bits)
	fits := err == nil && bound >= 0
	return (fits || !test.widened && !losesSign) && (neverNegative || !losesSign)
}
