package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// A sweep is a `for` or `while` that moves an index or a pointer up by one, as far as a bound.
type sweep struct {
	*flow
	counter *ast.Var
	access  access   // A read of the counter.
	start   ast.Node // Nil if the loop goes on from the value that the counter has.
	test    *ast.Binary
	// further are the tests after the first in `i < n && a[i] != x`.
	further []ast.Node
	step    ast.Node
	body    []ast.Node // Without the step of a `while`.
}

// plainFlow reads the site's loop, if it has one meaning in all builds and instances, and nothing outside can watch it run.
func (s *Site) plainFlow() (*flow, bool) {
	if s.Stmt == nil || s.Func.Template || ast.Any(s.Stmt.Body, func(*ast.Loop) bool { return true }) {
		return nil, false
	}
	f, ok := s.flowOf(s.Stmt)
	return f, ok && len(f.instances) == 1
}

func (s *Site) readSweep() (w sweep, ok bool) {
	if w.flow, ok = s.plainFlow(); !ok || len(s.Pragmas) > 0 || !s.MayCopy(s.Stmt) {
		return w, false
	}
	if s.Stmt.Cond == nil || s.Stmt.Kind == frontend.Do || !s.Func.MacrosAreWhole(s.Stmt.Cond) {
		return w, false
	}
	tests := operandsOf(s.Stmt.Cond, loop.OpAnd)
	w.test, _ = ast.Unparen(tests[0]).(*ast.Binary)
	if w.test == nil || !slices.Contains([]loop.Op{loop.OpLess, loop.OpLessOrEqual, loop.OpNotEqual}, w.test.Op) {
		return w, false
	}
	use, _ := w.test.X.(*ast.Ident)
	if use == nil || w.variable(use.Var) == nil {
		return w, false
	}
	w.counter, w.further, w.step, w.body = use.Var, tests[1:], s.Stmt.Step, ast.Statements(s.Stmt.Body)
	w.access, _ = s.accessAt(use)
	if s.Stmt.Kind == frontend.While && len(w.body) > 0 && !slices.Contains(s.leaves(s.Stmt), "continue") {
		if last, ok := w.body[len(w.body)-1].(*ast.ExprStmt); ok {
			w.step, w.body = last.X, w.body[:len(w.body)-1]
		}
	}
	w.body = slices.DeleteFunc(slices.Clone(w.body), isEmptyStatement)
	starts, ok := startValues(s.Stmt)
	w.start = starts[w.counter]
	onlyStartsCounter := ok && (len(starts) == 0 || len(starts) == 1 && w.start != nil)
	return w, onlyStartsCounter && w.stepsByOne() && w.hasWholeBound()
}

func isEmptyStatement(n ast.Node) bool {
	statement, ok := n.(*ast.ExprStmt)
	return ok && statement.X == nil
}

// operandsOf returns `a`, `b` and `c` for `a && b && c`, or else the one expression.
func operandsOf(n ast.Node, op loop.Op) []ast.Node {
	if chain, ok := ast.Unparen(n).(*ast.Binary); ok && chain.Op == op {
		return append(operandsOf(chain.X, op), operandsOf(chain.Y, op)...)
	}
	return []ast.Node{n}
}

func (w sweep) stepsByOne() bool {
	by, ok := constantStep(w.step, w.counter)
	_, isList := w.start.(*ast.Other)
	// A narrow counter could wrap within a block.
	isWide := w.access.class == names.Pointer || w.access.isInteger() && w.access.bits >= intBits
	return ok && by == 1 && isWide && !isList && w.access.typeName != "" && lists.All(w.operations, func(o *operation) bool {
		return !o.store || o.variable != w.variable(w.counter) || o.within(w.step)
	})
}

// hasWholeBound reports whether the bound less the counter is the number of iterations that are left.
func (w sweep) hasWholeBound() bool {
	s := w.site
	if !callsOnlySize(w.test.Y) && !s.inMacroOnly(w.test.Y) || s.uses(w.test.Y, w.counter) {
		return false
	}
	tests := lists.Filter(s.code.comparisons, func(test comparison) bool {
		return test.variable.Equal(w.access.object) && w.test.Span().Contains(s.File.Offset(test.at))
	})
	start, isNumber := literalValue(w.start)
	return len(tests) > 0 && (w.access.class == names.Pointer || isNumber && start >= 0 || tests[0].keepsType(w.access, false))
}

// inMacroOnly reports an expression such as `COUNT(table)`, which calls and assigns nothing once it is expanded.
func (s *Site) inMacroOnly(n ast.Node) bool {
	return !s.callsIn(n) && !slices.ContainsFunc(s.accessesIn(n), func(a access) bool { return a.store })
}

// boundStays reports whether nothing that the loop does can change its bound.
func (w sweep) boundStays() bool {
	return lists.All(w.in(w.test.Y), func(read *operation) bool { return !w.mayChange(read, w.operations) })
}

// mayChange reports whether one of some operations may change what a load or a call reads.
func (f *flow) mayChange(read *operation, by []*operation) bool {
	return read.opaque || slices.ContainsFunc(by, func(o *operation) bool {
		switch {
		case read.variable != nil:
			return o.store && o.variable == read.variable
		case o.isCall():
			return o.instance.MayWrite(o.in)
		}
		return o.store && o.inMemory() && (read.isCall() || o.instance.MayAlias(o.in, read.in))
	})
}

// setUp returns the statements that a body starts with which only compute temporaries of one iteration, and the rest.
func (f *flow) setUp(body []ast.Node) (temporaries, rest []ast.Node) {
	n := 0
	for n < len(body) && f.setsOnlyTemporaries(body[n]) {
		n++
	}
	return body[:n], body[n:]
}

func (f *flow) setsOnlyTemporaries(statement ast.Node) bool {
	operations := f.in(statement)
	_, isDeclaration := statement.(*ast.Decl)
	assigns := slices.ContainsFunc(operations, func(o *operation) bool { return o.store })
	jumps := ast.First[*ast.Jump](statement) != nil || slices.ContainsFunc([]string{"break", "continue", "goto", "return"}, func(jump string) bool {
		return f.site.Func.Hides(statement, jump)
	})
	return (isDeclaration || assigns) && !jumps && lists.All(operations, func(o *operation) bool {
		return o.onlyReads() || o.store && o.variable != nil && !o.variable.carried
	})
}

// onlyReads reports a load or a call that leaves no trace.
func (o *operation) onlyReads() bool {
	return !o.store && !o.opaque && (!o.isCall() || !o.instance.MayWrite(o.in))
}

// inPlaceOfLoop gives a step the edit that replaces the loop by code, which declares some names outside any block.
// It returns nil if the text has no safe place for that.
func (f *flow) inPlaceOfLoop(step edit.Step, code edit.Code, declared ...string) edit.Plan {
	replacement, ok := f.site.Replacing(code, declared...)
	if !ok {
		return nil
	}
	step.Edits = []edit.Edit{replacement}
	return edit.Plan{f.withFusing(step)}
}

func (s *Site) copies(statements []ast.Node) edit.Code {
	return edit.Lines(lists.Map(statements, func(statement ast.Node) edit.Code { return s.CopySpan(statement.Span()) })...)
}
