package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/llvm/names"
	"loopls/loop"
)

// This file tells what may be read before the loop. A pointer that only the body follows may be null if the body never runs.

// readableBeforeLoop reports whether reading an object before the loop can fault only where the loop's first test would.
func (s *Site) readableBeforeLoop(path loop.Expr) bool {
	// Another field of a struct is as readable as the one that the test reads.
	field := path
	for field.Op == loop.OpMember {
		field = field.Operands[0]
	}
	if field.Op == loop.OpName || field.Op == loop.OpArrow && field.Operands[0].Equal(this) {
		return true
	}
	return ast.Any(s.Stmt.Cond, func(n ast.Node) bool {
		tested := ast.Expr(n)
		sameStruct := field.Op == loop.OpArrow && tested.Op == loop.OpArrow && tested.Operands[0].Equal(field.Operands[0])
		return (sameStruct || tested.Equal(path)) && ast.AlwaysRuns(n, s.Stmt.Cond)
	})
}

// readInFirstIteration reports whether the body reads an object whenever it starts.
func (s *Site) readInFirstIteration(written loop.Expr) bool {
	body := s.Stmt.Body
	macroMayLeave := slices.ContainsFunc([]string{"break", "continue", "goto", "return"}, func(jump string) bool { return s.Func.Hides(body, jump) })
	if macroMayLeave || len(s.code.effects) > 0 || s.HoldsDirective(s.Stmt) {
		return false
	}
	return slices.ContainsFunc(ast.Find(body, written), func(use ast.Node) bool { return ast.AlwaysRuns(use, body) })
}

// entryTest returns code that tells, before the loop, whether its body will run: `0 < n` for `for (int i = 0; i < n; i++)`.
// The code is empty if the body is sure to run.
func (s *Site) entryTest() (code string, ok bool) {
	test, isBinary := s.Stmt.Cond.(*ast.Binary)
	starts, ok := startValues(s.Stmt)
	if !ok || !isBinary || s.Stmt.Kind == frontend.Do || !ast.IsPure(test) {
		return "", false
	}
	for v, value := range starts {
		needsAnother := ast.Any(value, func(name *ast.Ident) bool { return starts[name.Var] != nil })
		if needsAnother || !ast.IsPure(value) || s.Func.Hides(test, v.Name) {
			return "", false
		}
	}
	if passesAtOnce(test, starts) {
		return "", true
	}
	var edits []edit.Edit
	for use := range ast.All[*ast.Ident](test) {
		if value := starts[use.Var]; value != nil {
			text, ok := s.asCounter(use, value, test)
			if !ok {
				return "", false
			}
			edits = append(edits, edit.Replace(use.Span(), text))
		}
	}
	return string(edit.Apply([]byte(s.Source(test)), edits, -test.Span().Start)), true
}

// passesAtOnce reports a test such as that of `for (i = 0; i < 256; i++)`.
func passesAtOnce(test *ast.Binary, starts map[*ast.Var]ast.Node) bool {
	counter, ok := test.X.(*ast.Ident)
	if !ok || test.Op != loop.OpLess && test.Op != loop.OpLessOrEqual && test.Op != loop.OpNotEqual {
		return false
	}
	bound, _ := ast.Expr(test.Y).Int()
	return ast.Expr(starts[counter.Var]).Equal(loop.Int(0)) && bound > 0
}

// asCounter spells a counter's start so that the test compares in the counter's type:
// for a negative n, `0 < n` is false, and `(unsigned)0 < n` is true.
func (s *Site) asCounter(use *ast.Ident, start ast.Node, test *ast.Binary) (code string, ok bool) {
	counter, _ := s.code.load(ast.Expr(use))
	bound, _ := s.code.load(ast.Expr(test.Y))
	_, isNumber := ast.Expr(start).Int()
	isInt := counter.class == names.Signed && counter.bits == intBits
	boundSetsType := test.X == use && ast.Expr(start).Equal(loop.Int(0)) && bound.class == counter.class && bound.bits == counter.bits
	if isNumber && (isInt || boundSetsType) {
		return s.Source(start), true
	}
	return s.cast(strings.TrimSpace(counter.typeName), start), counter.typeName != "" && counter.isInteger()
}

// startValues returns what the first clause of a `for` gives to each local. It reports false if the clause does anything else.
func startValues(stmt *ast.Loop) (map[*ast.Var]ast.Node, bool) {
	starts := map[*ast.Var]ast.Node{}
	if declaration, ok := stmt.Init.(*ast.Decl); ok {
		for _, v := range declaration.Vars {
			if starts[v] = v.Value; v.Value == nil {
				return nil, false
			}
		}
		return starts, true
	}
	for _, part := range ast.Split(stmt.Init) {
		assign, isAssign := part.(*ast.Assign)
		name, isName := ast.Target(part).(*ast.Ident)
		if !isAssign || !isName || assign.Op != 0 || name.Var == nil {
			return nil, false
		}
		starts[name.Var] = assign.Value
	}
	return starts, true
}

// cast returns an expression's text with a cast before it.
func (s *Site) cast(typeName string, n ast.Node) string {
	switch n.(type) {
	case *ast.Ident, *ast.Literal, *ast.Member, *ast.Index, *ast.Paren, *ast.Unary:
		return "(" + typeName + ")" + s.Source(n)
	}
	return "(" + typeName + ")(" + s.Source(n) + ")"
}
