package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// A sweep is a `for` or `while` that moves an index or a pointer up by one, as far as a bound.
// This file reads one, and writes the loops that go over its range in blocks.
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

// declare declares a variable of the counter's type.
func (w sweep) declare(name, value string) edit.Code {
	return edit.Code(w.access.typeName + name + " = " + value + ";")
}

// begin declares a variable that holds the counter's first value.
func (w sweep) begin(name string) edit.Code {
	if w.start == nil {
		return w.declare(name, w.counter.Name)
	}
	return w.declare(name, w.site.Source(w.start))
}

// hasLeft writes the test that at least count iterations are left at a position, which is not past the bound.
func (w sweep) hasLeft(position string, count int) string {
	bound := w.test.Y
	if _, isLiteral := bound.(*ast.Literal); isLiteral {
		return fmt.Sprintf("%s + %d <= %s", position, count, w.site.Source(bound))
	}
	return fmt.Sprintf("%s - %s >= %d", w.site.operand(bound, loop.OpSubtract), position, count)
}

// operand returns an expression's text for the left side of an operator.
func (s *Site) operand(n ast.Node, operator loop.Op) string {
	if ast.OperandNeedsParentheses(ast.Outermost(n), operator, false) {
		return "(" + s.Source(n) + ")"
	}
	return s.Source(n)
}

// testAt writes the loop's first test for another variable.
func (w sweep) testAt(position string) string {
	return w.site.Edited(w.test.Span(), edit.Replace(w.test.X.Span(), position))
}

// from returns the edit that makes the loop begin at a position, or else the statement that does.
func (w sweep) from(position string) ([]edit.Edit, edit.Code) {
	if w.start == nil {
		return nil, edit.Code(w.counter.Name + " = " + position + ";")
	}
	return []edit.Edit{edit.Replace(w.start.Span(), position)}, ""
}

// inBlocks runs the loop for a block at a time. before and after stand around it, and `start` is at the next block by then.
func (w sweep) inBlocks(start string, size int, edits []edit.Edit, before, after edit.Code) edit.Code {
	s := w.site
	end, last := s.unusedName([]string{start}, "end", "stop", "block_end"), s.Source(w.test.Y)
	if w.test.Op == loop.OpLessOrEqual {
		last = s.operand(w.test.Y, loop.OpAdd) + " + 1"
	}
	moved, assignment := w.from(start)
	edits = slices.Concat(edits, moved, []edit.Edit{edit.Replace(w.test.Span(), w.counter.Name+" < "+end)})
	begin := w.begin(start)
	if w.start != nil && w.variable(w.counter).liveAfter {
		begin = edit.Lines(begin, edit.Code(w.counter.Name+" = "+start+";")) // It gets that value even if no block runs.
	}
	return edit.Lines(begin, s.Braced("while ("+w.testAt(start)+")", "", edit.Lines(
		w.declare(end, fmt.Sprintf("%s ? %s + %d : %s", w.hasLeft(start, size), start, size, last)),
		before, assignment, s.LoopWith(edits...), edit.Code(start+" = "+end+";"), after,
	)))
}

// skipBlocks moves `start` past the whole blocks in which a test fails throughout. setUp runs before each test.
// mayBePast says that `start` may lie beyond the bound, where their difference could wrap.
func (w sweep) skipBlocks(start string, size int, setUp edit.Code, test string, mayBePast bool) edit.Code {
	s := w.site
	found, counter := s.unusedName([]string{start}, "found", "any", "hit"), w.counter.Name
	declared := ""
	if ast.Within(w.counter, s.Stmt) {
		declared = w.access.typeName
	}
	// Only with `!=` can the compiler count the iterations of a counter that may wrap.
	within := "!="
	if w.access.class == names.Signed {
		within = "<"
	}
	fits := w.hasLeft(start, size)
	if mayBePast && w.test.Op != loop.OpNotEqual && w.access.class != names.Pointer && !strings.HasPrefix(fits, start+" + ") {
		fits = w.testAt(start) + " && " + fits
	}
	inner := fmt.Sprintf("for (%s%s = %s; %[2]s %[4]s %[3]s + %[5]d; %[6]s)", declared, counter, start, within, size, s.Source(w.step))
	return s.Braced(fmt.Sprintf("for (; %s; %s += %d)", fits, start, size), "", edit.Lines(
		edit.Code(w.flagType()+" "+found+" = 0;"),
		s.Headed(inner, "", edit.Lines(setUp, edit.Code(found+" |= "+test+";"))),
		"if ("+edit.Code(found)+")", s.Indent("break;"),
	))
}

// elementBits is the size of the widest element that the loop reads.
func (w sweep) elementBits() int {
	bits := 0
	for _, o := range w.operations {
		if isElement := o.object.Op == loop.OpIndex || o.object.Op == loop.OpDereference; isElement && !o.store && o.class != names.Pointer {
			bits = max(bits, o.bits)
		}
	}
	return bits
}

// flagType is as wide as the elements, so that their comparisons need not be widened.
func (w sweep) flagType() string {
	switch w.elementBits() {
	case 8:
		return "char"
	case 16:
		return "short"
	}
	return "int"
}

// blockSizes are tried in turn. A short block wastes little on the one that is run again, but must fill
// a few vectors, and at -O3 must be too long for clang to unroll it before it is vectorized.
func (w sweep) blockSizes() []int {
	switch command := w.site.Command; {
	case command.Target.VectorUnitFlag != "":
		return []int{256}
	case command.Summary.Level == "-O3" || w.elementBits() == 8:
		return []int{64, 128}
	}
	return []int{32, 64}
}

// anyOf joins conditions into a value that is 1 if one of them holds, and else 0. Those in negated count if they fail.
func (s *Site) anyOf(negated, conditions []ast.Node) string {
	var parts []string
	for _, condition := range negated {
		parts = append(parts, s.negation(condition))
	}
	for _, condition := range conditions {
		switch text := s.Source(condition); {
		case !isTest(condition):
			parts = append(parts, s.truthOf(condition, "!="))
		case len(negated)+len(conditions) > 1 && ast.Outermost(condition) == loop.OpAnd:
			parts = append(parts, "("+text+")")
		default:
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, " || ")
}

// truthOf compares a value with zero.
func (s *Site) truthOf(value ast.Node, comparison string) string {
	return s.operand(value, loop.OpEqual) + " " + comparison + " 0"
}

// negation leaves `<` as it is under a `!`, since `>=` would differ for a NaN.
func (s *Site) negation(condition ast.Node) string {
	condition = ast.Unparen(condition)
	test, isBinary := condition.(*ast.Binary)
	switch {
	case isBinary && test.Op == loop.OpEqual:
		return s.Source(test.X) + " != " + s.Source(test.Y)
	case isBinary && test.Op == loop.OpNotEqual:
		return s.Source(test.X) + " == " + s.Source(test.Y)
	case !isTest(condition):
		return s.truthOf(condition, "==")
	}
	return "!(" + s.Source(condition) + ")"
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
func (s *Site) inPlaceOfLoop(step edit.Step, code edit.Code, declared ...string) edit.Plan {
	replacement, ok := s.Replacing(code, declared...)
	if !ok {
		return nil
	}
	step.Edits = []edit.Edit{replacement}
	return edit.Plan{step}
}

func (s *Site) copies(statements []ast.Node) edit.Code {
	return edit.Lines(lists.Map(statements, func(statement ast.Node) edit.Code { return s.CopySpan(statement.Span()) })...)
}
