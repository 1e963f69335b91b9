package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A record is a branch that is taken for a value which beats the best one so far, and that notes the new best.
//
//	if (a[i] > best) { best = a[i]; at = i; }
//	if (a[i] > a[at]) at = i;
type record struct {
	branch      *ast.If
	test        *ast.Binary
	value, best ast.Node // The sides of the test.
	op          loop.Op  // With the value on the left.

	// update is `best = value`. In the second form it is `at = i`, and position is `at`.
	update   *ast.Assign
	position *ast.Var
	notes    []*ast.Assign // The branch's other assignments.
}

func (r record) keepsMaximum() bool { return r.op == loop.OpGreater || r.op == loop.OpGreaterOrEqual }

// isStrict reports whether the first of equal values wins.
func (r record) isStrict() bool { return r.op == loop.OpGreater || r.op == loop.OpLess }

// readRecord reads a branch that only assigns. It leaves aside any `else`. counter may be nil.
func (f *flow) readRecord(statement ast.Node, counter *ast.Var) (r record, ok bool) {
	if r.branch, ok = statement.(*ast.If); !ok || !hasPlainCondition(r.branch) || !f.site.Func.MacrosAreWhole(r.branch) {
		return r, false
	}
	r.test, _ = ast.Unparen(r.branch.Cond).(*ast.Binary)
	assignments, ok := f.assignmentsOf(r.branch.Then)
	if !ok || r.test == nil || !isOrdering(r.test.Op) || !lists.All(f.in(r.test), (*operation).onlyReads) {
		return r, false
	}
	s := f.site
	for _, side := range []record{{value: r.test.X, best: r.test.Y, op: r.test.Op}, {value: r.test.Y, best: r.test.X, op: mirrored[r.test.Op]}} {
		for i, assign := range assignments {
			target, isName := assign.Target.(*ast.Ident)
			if !isName || f.variable(target.Var) == nil || s.Func.Hides(r.branch, target.Name) || s.uses(side.value, target.Var) {
				continue
			}
			byValue := isUseOf(side.best, target.Var) && s.Func.Same(assign.Value, side.value)
			byPosition := counter != nil && isUseOf(assign.Value, counter) && s.sameBut(side.value, counter, side.best, target.Var)
			if byValue || byPosition {
				r.value, r.best, r.op, r.update, r.notes = side.value, side.best, side.op, assign, slices.Delete(assignments, i, i+1)
				if !byValue {
					r.position = target.Var
				}
				return r, true
			}
		}
	}
	return r, false
}

func isOrdering(op loop.Op) bool { return mirrored[op] != 0 && mirrored[op] != op }

// assignmentsOf returns the parts of a branch that consists of `x = value` alone, with no effect in a target or a value.
func (f *flow) assignmentsOf(branch ast.Node) (assignments []*ast.Assign, ok bool) {
	for _, statement := range ast.Statements(branch) {
		simple, ok := statement.(*ast.ExprStmt)
		if !ok {
			return nil, false
		}
		for _, part := range ast.Split(simple.X) {
			assign, ok := part.(*ast.Assign)
			if !ok || assign.Op != 0 || f.storeOf(assign) == nil {
				return nil, false
			}
			assignments = append(assignments, assign)
		}
	}
	return assignments, true
}

// storeOf returns the store of an assignment, `++` or `--`, if that is all its effect. Otherwise it is nil.
func (f *flow) storeOf(change ast.Node) *operation {
	effects := lists.Filter(f.in(change), func(o *operation) bool { return !o.onlyReads() })
	if len(effects) != 1 || !effects[0].store || effects[0].opaque {
		return nil
	}
	return effects[0]
}

// sameBut reports whether b is written as a is, with another variable wherever a has one.
func (s *Site) sameBut(a ast.Node, inA *ast.Var, b ast.Node, inB *ast.Var) bool {
	tokens := s.File.Tokens(ast.Unparen(a).Span())
	if !s.uses(a, inA) || s.Func.Hides(a, inA.Name) || ast.Any(a, func(field *ast.Member) bool { return field.Name == inA.Name }) {
		return false
	}
	return slices.EqualFunc(tokens, s.File.Tokens(ast.Unparen(b).Span()), func(x, y string) bool {
		return x == inA.Name && y == inB.Name || x != inA.Name && x == y
	})
}

// keepsValue reports whether the variable of a record compares as the value that it was given did.
// One of a narrower type may not: abs(-32768) is negative in a short.
func (f *flow) keepsValue(r record) bool {
	own := f.site.typeOf(r.best)
	if f.site.typeOf(r.value).fitsIn(own) {
		return true
	}
	// It does if the test compares in its type.
	reads := f.in(r.best)
	return len(reads) == 1 && own == own.promoted() && own.bits > 0 && lists.All(reads[0].instance.Users(reads[0].in.Name), isComparison)
}

func isComparison(in *ir.Instruction) bool { return in.Op == "icmp" || in.Op == "fcmp" }

// onlyIn reports whether the loop uses a variable nowhere but in a node.
func (f *flow) onlyIn(v *variable, n ast.Node) bool {
	return lists.All(f.operations, func(o *operation) bool { return o.variable != v || o.within(n) })
}
