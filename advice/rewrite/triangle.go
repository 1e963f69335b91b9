package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// This file solves the limits of an inner loop for the outer counter, so that both orders run the same pairs.
//
//	for (lag = 0; lag < lags; lag++)   →   for (i = 0; i < n; i++) {
//	  for (i = lag; i < n; i++)              const int lag_end = i + 1 < lags ? i + 1 : lags;
//	                                         for (lag = 0; lag < lag_end; lag++)

// limits are the edits to the headers of an exchange.
type limits struct {
	crossed, moved []edit.Edit
	declaration    edit.Code // Of the moved loop's bound, if that is new.
}

// A triangle is the work of solving one inner header.
type triangle struct {
	*nest
	inner *ast.Var
	// first and end are the outer counter's first value, and the one after its last.
	first, end addends

	crossedEdits []edit.Edit
	// least and beyond are what the inner counter asks of the moved one: to start no lower, and to end no later. Nil is nothing.
	least, beyond addends
}

// limits reports false if an inner header uses the outer counter in a way that cannot be solved.
func (n *nest) limits(b blocks) (limits, bool) {
	s, h := n.site, n.header
	usesCounter := func(l *ast.Loop) bool {
		return s.uses(l.Init, h.variable) || s.uses(l.Cond, h.variable) || s.uses(l.Step, h.variable)
	}
	dependent := lists.Filter(n.crossed, usesCounter)
	if len(dependent) == 0 {
		return limits{moved: b.headerEdits()}, true
	}
	t := triangle{nest: n, first: addends{{text: b.first}}, end: addends{{text: b.end}}}
	if b.isWhole() {
		if t.first, t.end = s.addendsOf(h.start), s.addendsOf(h.bound); h.test == loop.OpLessOrEqual {
			t.end = t.end.plusOne()
		}
	}
	countsUp := h.step == 1 && h.test != loop.OpNotEqual && h.sameType && h.typeText() != ""
	isAsWritten := lists.All([]ast.Node{h.start, h.bound, dependent[0].Init, dependent[0].Cond}, s.Func.MacrosAreWhole)
	if len(dependent) > 1 || !countsUp || !isAsWritten || !t.solve(dependent[0]) {
		return limits{}, false
	}
	solved := limits{crossed: t.crossedEdits}
	if t.least != nil {
		solved.moved = append(solved.moved, edit.Replace(h.start.Span(), t.startAtLeast(dependent[0])))
	} else if !b.isWhole() {
		solved.moved = append(solved.moved, edit.Replace(h.start.Span(), b.first))
	}
	if t.beyond != nil {
		// Compilers do not count a loop that has two tests.
		name := s.unusedName([]string{b.end}, h.name()+"_end")
		solved.declaration = edit.Code(fmt.Sprintf("const %s %s = %s < %s ? %[3]s : %[4]s;", h.typeText(), name, t.beyond, t.end))
		solved.moved = append(solved.moved, edit.Replace(h.stmt.Cond.Span(), h.name()+" < "+name))
	} else if !b.isWhole() {
		solved.moved = append(solved.moved, edit.Replace(h.stmt.Cond.Span(), h.name()+" < "+b.end))
	}
	return solved, true
}

func (t *triangle) solve(l *ast.Loop) bool {
	s, outer := t.site, t.header.variable
	counters := t.ownCounters(l)
	starts, _ := startValues(l)
	if len(counters) != 1 || starts[counters[0].declaration] == nil || s.Func.Hides(l.Init, outer.Name) || s.Func.Hides(l.Cond, outer.Name) {
		return false
	}
	t.inner = counters[0].declaration
	if step, _ := constantStep(l.Step, t.inner); step != 1 || !t.comparesAlike(l, counters[0]) {
		return false
	}
	if start := starts[t.inner]; s.uses(start, outer) && !t.solveStart(start) {
		return false
	}
	return lists.All(conjuncts(l.Cond), func(test ast.Node) bool {
		// With another start, a test of the data could end the loop before the old one began.
		return t.solveTest(test) || !s.uses(test, outer) && !s.uses(l.Init, outer)
	})
}

func conjuncts(n ast.Node) []ast.Node {
	if both, ok := ast.Unparen(n).(*ast.Binary); ok && both.Op == loop.OpAnd {
		return append(conjuncts(both.X), conjuncts(both.Y)...)
	}
	return []ast.Node{n}
}

// comparesAlike reports whether both counters and all tests of a header have one type, in which terms may change sides.
func (t *triangle) comparesAlike(l *ast.Loop, inner *variable) bool {
	h, counter := t.header, t.assignments(inner)[0]
	if counter.bits != h.bits || counter.class != h.class || h.bits < intBits || l.Cond == nil {
		return false
	}
	for _, i := range t.instances {
		for in := range i.loop.Instructions() {
			if in.Location == nil || !t.site.HeaderSpan(l).Contains(t.site.File.Offset(in.Location.Position)) {
				continue
			}
			isUnsigned := strings.HasPrefix(in.Predicate(), "u")
			converts := in.Op == "fcmp" || in.Op == "fptosi" || in.Op == "fptoui" || in.Op == "trunc"
			if converts || in.Op == "icmp" && (i.Module.Bits(in.Type()) != h.bits || isUnsigned != (h.class == names.Unsigned)) {
				return false
			}
		}
	}
	return true
}

// solveStart turns `k = i + c` into `k = first + c` and `i <= k - c`.
func (t *triangle) solveStart(start ast.Node) bool {
	rest, sign, ok := t.without(t.site.addendsOf(start), t.header.variable)
	if !ok || sign != 1 || !t.cannotWrap(rest) {
		return false
	}
	t.crossedEdits = append(t.crossedEdits, edit.Replace(start.Span(), slices.Concat(t.first, rest).String()))
	t.beyond = append(addends{{text: t.inner.Name}}, rest.negated()...).plusOne()
	return true
}

// solveTest reports whether a test is an upper limit of the inner counter. It solves one that has the outer counter too.
func (t *triangle) solveTest(n ast.Node) bool {
	test, ok := ast.Unparen(n).(*ast.Binary)
	if !ok {
		return false
	}
	lesser, op, greater := test.X, test.Op, test.Y
	if op == loop.OpGreater || op == loop.OpGreaterOrEqual {
		lesser, op, greater = greater, mirrored[op], lesser
	}
	operator, isLimit := map[loop.Op]string{loop.OpLess: " < ", loop.OpLessOrEqual: " <= "}[op]
	rest, innerSign, innerOK := t.without(append(t.site.addendsOf(greater), t.site.addendsOf(lesser).negated()...), t.inner)
	rest, outerSign, outerOK := t.without(rest, t.header.variable)
	if !isLimit || !innerOK || !outerOK || innerSign != -1 {
		return false
	}
	inner := addends{{text: t.inner.Name}}
	switch outerSign {
	case -1: // k < n - i, so i < n - k.
		// Where an unsigned `n - i` wraps, a correct program needs another test to end the loop.
		hasOtherTest := len(conjuncts(ast.Enclosing[*ast.Loop](n).Cond)) > 1
		if t.header.class == names.Unsigned && t.site.uses(greater, t.header.variable) && hasOtherTest {
			return false
		}
		atFirst := t.inner.Name + operator + slices.Concat(rest, t.first.negated()).String()
		if t.header.class == names.Unsigned && t.site.uses(lesser, t.header.variable) {
			// `k + i < n` is false for a large i, where `k < n - i` would wrap.
			atFirst = slices.Concat(inner, t.first).String() + operator + rest.String()
		}
		t.crossedEdits = append(t.crossedEdits, edit.Replace(n.Span(), atFirst))
		isFirst := t.beyond == nil
		if t.beyond = slices.Concat(rest, inner.negated()); op == loop.OpLessOrEqual {
			t.beyond = t.beyond.plusOne()
		}
		return isFirst && t.cannotWrap(rest)
	case 1: // k <= i + c, so i starts at k - c.
		if t.least != nil {
			return false
		}
		if t.least = slices.Concat(inner, rest.negated()); op == loop.OpLess {
			t.least = t.least.plusOne()
		}
		t.crossedEdits = append(t.crossedEdits, edit.Replace(n.Span(), t.least.String()+" < "+t.end.String()))
		return t.cannotWrap(t.least)
	}
	return true
}

// startAtLeast returns the greater of the moved loop's first value and the least that the inner counter allows.
func (t *triangle) startAtLeast(l *ast.Loop) string {
	first, least := t.first.String(), t.least.String()
	starts, _ := startValues(l)
	start, isNumber := literalValue(starts[t.inner])
	onlyAddsNumbers := lists.All(t.least[1:], func(a addend) bool { return !a.negative && a.text == "1" })
	if first == "0" && isNumber && start >= 0 && onlyAddsNumbers {
		return least
	}
	return least + " > " + first + " ? " + least + " : " + first
}

// cannotWrap reports whether a sum is signed, or subtracts nothing.
func (t *triangle) cannotWrap(sum addends) bool {
	return t.header.class == names.Signed || !slices.ContainsFunc(sum, func(a addend) bool { return a.negative })
}

// without takes a variable out of a sum, and returns its sign there: 1, -1, or 0 if it is absent.
// It reports false if the variable stands twice, or inside a term.
func (t *triangle) without(sum addends, v *ast.Var) (rest addends, sign int, ok bool) {
	for _, a := range sum {
		switch {
		case !t.site.uses(a.node, v):
			rest = append(rest, a)
		case sign != 0 || !isUseOf(a.node, v):
			return nil, 0, false
		case a.negative:
			sign = -1
		default:
			sign = 1
		}
	}
	return rest, sign, true
}
