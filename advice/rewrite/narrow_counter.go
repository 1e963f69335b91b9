package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/llvm/names"
	"loopls/loop"
)

// narrowCounter gives a 64-bit counter, and the bound that it is compared with, the size of a hardware loop's register.
//
//	for (long long i = 0; i < n; i++)   →   for (int i = 0; i < (int)n; i++)
//	  a[i] = i * big;                         a[i] = (long long)i * big;
type narrowCounter struct{}

var comparisons = []loop.Op{loop.OpLess, loop.OpLessOrEqual, loop.OpGreater, loop.OpGreaterOrEqual, loop.OpNotEqual}

func (narrowCounter) applies(_ *Site, p Problem) bool { return p.is(HardwareLoop, loop.WideCounter) }

func (narrowCounter) apply(s *Site, _ Problem) []edit.Plan {
	c, ok := s.counterNamed(s.advanced())
	if !ok || c.bits <= intBits {
		return nil
	}
	test, ok := s.Stmt.Cond.(*ast.Binary)
	if !ok || !slices.Contains(comparisons, test.Op) || !ast.Expr(test.X).Equal(c.object) || len(c.usesIn(test.Y)) > 0 {
		return nil
	}
	narrow := "int"
	if c.class == names.Unsigned {
		narrow = "unsigned"
	}
	plan := s.retype(c, narrow, quote(c.object)+" and its bound must fit in "+edit.Quote(narrow), true)
	if _, isConstant := test.Y.(*ast.Literal); plan != nil && !isConstant {
		plan[0].Edits = append(plan[0].Edits, edit.Replace(test.Y.Span(), s.cast(narrow, test.Y)))
	}
	return just(plan...)
}
