package rewrite

import (
	"slices"
	"strings"

	"loopls/loop"
)

// A path is an expression that names one object, and whose reading has no effect: `n`, `*n`, `s->rows[y].width`.

func isPath(e loop.Expr) bool {
	if e.Op == loop.OpDereference {
		e = e.Operands[0]
	}
	for ; e.Op != loop.OpName; e = e.Operands[0] {
		if !isField(e) && (e.Op != loop.OpIndex || !isPlainSubscript(e.Operands[1])) {
			return false
		}
	}
	return true
}

// isPlainSubscript reports `y`, `3` and `y - 1`.
func isPlainSubscript(e loop.Expr) bool {
	if (e.Op == loop.OpAdd || e.Op == loop.OpSubtract) && e.Operands[1].Op == loop.OpNumber {
		e = e.Operands[0]
	}
	return e.Op == loop.OpName || e.Op == loop.OpNumber
}

func isField(e loop.Expr) bool { return e.Op == loop.OpMember || e.Op == loop.OpArrow }

// paths returns the objects that an expression reads: `*n` and `s->step` of `*n - s->step`.
func paths(e loop.Expr) []loop.Expr {
	if isPath(e) {
		return []loop.Expr{e}
	}
	operands := e.Operands
	if e.Op == loop.OpCall {
		operands = operands[1:]
	}
	var found []loop.Expr
	for _, operand := range operands {
		found = append(found, paths(operand)...)
	}
	return found
}

// steps returns an object and those that it is reached through: `s->img->width`, `s->img` and `s`.
func steps(e loop.Expr) []loop.Expr {
	if isField(e) || e.Op == loop.OpIndex || e.Op == loop.OpDereference {
		return append([]loop.Expr{e}, steps(e.Operands[0])...)
	}
	return []loop.Expr{e}
}

// leadsTo reports whether path is reached through another object.
func leadsTo(object, path loop.Expr) bool { return slices.ContainsFunc(steps(path)[1:], object.Equal) }

// pointersOf returns the pointers and arrays that are followed on the way to an object.
func pointersOf(path loop.Expr) []loop.Expr {
	var pointers []loop.Expr
	for _, step := range steps(path) {
		if step.Op == loop.OpArrow || step.Op == loop.OpIndex || step.Op == loop.OpDereference {
			pointers = append(pointers, step.Operands[0])
		}
	}
	return pointers
}

// namesIn returns the variables and members of an expression, as they stand from left to right.
func namesIn(e loop.Expr) []string {
	var found []string
	for _, operand := range e.Operands {
		found = append(found, namesIn(operand)...)
	}
	if e.Op == loop.OpName || isField(e) {
		found = append(found, e.Text)
	}
	return found
}

// root returns the variable that an expression starts from, or "".
func root(e loop.Expr) string { return append(namesIn(e), "")[0] }

// holds reports whether any part of an expression passes a test.
func holds(e loop.Expr, test func(loop.Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Operands, func(operand loop.Expr) bool { return holds(operand, test) })
}

var this = loop.Name("this")

// lastName returns "mark" for "low::mark".
func lastName(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// unqualified returns `size` for `this->size` and `mark` for `low::mark`, as they are often written.
func unqualified(path loop.Expr) loop.Expr {
	switch {
	case path.Op == loop.OpArrow && path.Operands[0].Equal(this):
		return loop.Name(path.Text)
	case path.Op == loop.OpName:
		return loop.Name(lastName(path.Text))
	case len(path.Operands) > 0:
		path.Operands = append([]loop.Expr{unqualified(path.Operands[0])}, path.Operands[1:]...)
	}
	return path
}

// An exprSet holds expressions in the order in which they were added.
type exprSet []loop.Expr

func (s exprSet) has(e loop.Expr) bool { return slices.ContainsFunc(s, e.Equal) }

func (s exprSet) meets(other exprSet) bool { return slices.ContainsFunc(s, other.has) }

func (s exprSet) with(more ...loop.Expr) exprSet {
	for _, e := range more {
		if !s.has(e) {
			s = append(slices.Clip(s), e)
		}
	}
	return s
}
