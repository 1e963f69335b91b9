package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/llvm/names"
	"loopls/loop"
)

// This file writes the loops that go over the range of a sweep in blocks.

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

// fits is hasLeft for any position. mayBePast says that `start` may lie beyond the bound, where their difference could wrap.
func (w sweep) fits(start string, size int, mayBePast bool) string {
	fits := w.hasLeft(start, size)
	// `start + 32 <= 100` needs no other test, unless `start` may be so large that the sum wraps.
	_, startsAtNumber := literalValue(w.start)
	isEnough := startsAtNumber && strings.HasPrefix(fits, start+" + ")
	if mayBePast && w.test.Op != loop.OpNotEqual && w.access.class != names.Pointer && !isEnough {
		fits = w.testAt(start) + " && " + fits
	}
	return fits
}

// skipBlocks moves `start` past the whole blocks in which a test fails throughout. setUp runs before each test.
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
	inner := fmt.Sprintf("for (%s%s = %s; %[2]s %[4]s %[3]s + %[5]d; %[6]s)", declared, counter, start, within, size, s.Source(w.step))
	return s.Braced(fmt.Sprintf("for (; %s; %s += %d)", w.fits(start, size, mayBePast), start, size), "", edit.Lines(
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
