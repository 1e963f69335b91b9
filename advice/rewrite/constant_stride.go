package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// constantStride runs a copy of the loop where a stride has a usual value. In that copy, clang knows the value.
//
//	for (i = 0; i < n; i++)     →   if (step == 2) {
//	  out[i] = in[i * step];          for (i = 0; i < n; i++) out[i] = in[i * step];
//	                                } else {
//	                                  for (i = 0; i < n; i++) out[i] = in[i * step];
//	                                }
type constantStride struct{}

// usualStrides are those of stereo, RGBA, RGB and mono data.
var usualStrides = []int64{2, 4, 3, 1}

// longestCopied is in lines. Nobody wants to keep more of them twice.
const longestCopied = 30

func (constantStride) applies(_ *Site, p Problem) bool {
	return p.is(VectorCode, loop.Stride) && !p.has(loop.WrappingIndex) || p.Goal == NoGuard && p.Earlier == nil
}

func (constantStride) apply(s *Site, p Problem) []edit.Plan {
	if s.Stmt == nil || !s.mayBeCopied() {
		return nil
	}
	stride, guard := p.subject(), loop.Expr{}
	if p.Goal == NoGuard {
		// The stride is the first variable of the guard that is no part of the loop's bound.
		guard = p.Loop.Guard()
		stride = loop.FirstKnown(lists.Filter(paths(guard), func(path loop.Expr) bool { return len(ast.Find(s.Stmt.Cond, path)) == 0 })...)
	}
	if value, _ := s.code.load(stride); !value.isInteger() || !s.code.unchanged(stride) || !s.readableBeforeLoop(stride) {
		return nil
	}
	var plans []edit.Plan
	for _, n := range usualStrides {
		if condition := loop.Compose(loop.OpEqual, stride, loop.Int(n)); !holds(guard, condition.Equal) && !passes(condition, guard) {
			plans = append(plans, edit.Plan{{Action: "add a copy of the loop for %s", Subject: condition.String(), CopyIf: condition.String()}})
		}
	}
	return plans
}

// passes reports whether the vector body already runs under a condition.
func passes(condition, guard loop.Expr) bool { return guard.Known() && loop.Implies(condition, guard) }

// mayBeCopied reports whether the loop is short, and holds nothing that must exist only once.
func (s *Site) mayBeCopied() bool {
	unique := ast.Any(s.Stmt, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Decl:
			return slices.Contains(n.Keywords, "static")
		case *ast.Jump:
			return n.Keyword == "goto"
		case *ast.Case, *ast.Labeled:
			return true
		}
		return false
	})
	return !unique && !s.Func.Hides(s.Stmt, "static") && !s.HoldsDirective(s.Stmt) && s.Loop.End.Line-s.Loop.Line <= longestCopied
}
