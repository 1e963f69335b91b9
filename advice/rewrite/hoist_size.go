package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// hoistSize copies a container's size into a local, if the loop does nothing else to the container than subscript it.
//
//	for (i = 0; i < c.size(); i++)   →   auto size = c.size();
//	  out[i] += c[i];                    for (i = 0; i < size; i++)
//	                                       out[i] += c[i];
type hoistSize struct{}

func (hoistSize) applies(s *Site, p Problem) bool { return s.Command.CXX && hoist{}.applies(s, p) }

func (hoistSize) apply(s *Site, p Problem) []edit.Plan {
	// A subject that the function reads itself is no container's inner part.
	if _, read := s.code.load(p.subject()); s.Stmt == nil || read && p.Goal == VectorCode {
		return nil
	}
	bound, ok := sizeBound(s.Stmt)
	if !ok {
		return nil
	}
	method := bound.Operands[0]
	container := method.Operands[0]
	callsMore := ast.Any(s.Stmt, func(call *ast.Call) bool {
		callee, isMethod := call.Func.(*ast.Member)
		return !isMethod || callee.Name != method.Text
	})
	onlyRead := lists.All(ast.Find(s.Stmt, container), func(use ast.Node) bool {
		index, isIndexed := ast.User(use).(*ast.Index)
		return isIndexed && ast.Within(use, index.X) || ast.Expr(ast.User(use)).Equal(method)
	})
	movesOn := slices.ContainsFunc(s.code.stores, func(store access) bool { return holds(container, store.object.Equal) })
	if callsMore || !onlyRead || movesOn || s.Func.HidesInBranch(s.Stmt, root(container)) {
		return nil
	}
	step := s.localFor(bound, bound, s.freshName(p.Earlier, method))
	step.Local.Declaration = "auto " + step.Local.Name + " = " + bound.String() + ";"
	return just(step)
}

// sizeBound returns the call in a test such as `i < c.size()`.
func sizeBound(stmt *ast.Loop) (call loop.Expr, ok bool) {
	test, ok := stmt.Cond.(*ast.Binary)
	if !ok || test.Op != loop.OpLess && test.Op != loop.OpLessOrEqual && test.Op != loop.OpNotEqual {
		return call, false
	}
	if call = ast.Expr(test.Y); call.Op != loop.OpCall || len(call.Operands) != 1 {
		return call, false
	}
	method := call.Operands[0]
	return call, isField(method) && isPath(method) && (method.Text == "size" || method.Text == "length")
}
