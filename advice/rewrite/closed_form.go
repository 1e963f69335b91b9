package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// closedForm computes from the counter an index that advances by a formula, or alike on every path.
//
//	for (i = 0; i < n; i++) {             →   int first_j = j;
//	  if (b[i] > 0) a[j++] = b[i];            for (i = 0; i < n; i++) {
//	  else          a[j++] = c[i];              j = first_j + i;
//	}                                           if (b[i] > 0) ...
type closedForm struct{}

func (closedForm) applies(s *Site, p Problem) bool { return maySplit(s, p) }

func (closedForm) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.traversal()
	if !ok || t.step != 1 || !t.hasFirst || s.C89 && ast.First[*ast.Decl](t.stmt.Body) != nil {
		return nil
	}
	positions := t.positions()
	z := t.startingFrom(positions).follow(t.parts())
	var declared []string
	only := stretch{test: t.ownTest(), share: 1, runs: z.runs}
	var plan edit.Plan
	for _, p := range positions {
		end := z.values[p.at]
		advance := end.minus(p.affine())
		if end.closeness < modular || !t.hidesAdvance(p, advance) {
			continue
		}
		name := s.unusedName(declared, "first_"+p.text, p.text+"0")
		start, isNumber := t.valueOnEntry(p)
		if !isNumber {
			start = (&symbol{text: name, outermost: loop.OpName, typ: p.typ}).affine()
		}
		formula, ok := t.sumUp(p, start, advance)
		if !ok {
			continue
		}
		if !isNumber {
			declared, only.before = append(declared, name), edit.Lines(only.before, edit.Code(t.spell(p.typ)+" "+name+" = "+p.text+";"))
		}
		only.body = edit.Lines(only.body, edit.Code(p.text+" = "+formula+";"))
		plan = append(plan, edit.Step{Action: "compute %s from the counter", Subject: p.text})
	}
	if plan == nil {
		return nil
	}
	only.body = edit.Lines(only.body, s.CopyBody(t.stmt.Body))
	if first := t.inPieces(plan[0], []stretch{only}, declared...); first != nil {
		return just(append(first, plan[1:]...)...)
	}
	return nil
}

// hidesAdvance reports a carried variable whose advance is a sum, but none that a compiler takes for a step.
func (t *traversal) hidesAdvance(p position, advance affine) bool {
	v := t.flow.variable(p.at.variable)
	if v == nil || !v.carried || p.typ.bits < intBits || advance.with(t.index, affine{}).varies() || advance.equal(affine{}) {
		return false
	}
	isUnderCondition := slices.ContainsFunc(t.flow.operations, func(o *operation) bool { return o.variable == v && o.store && !o.alwaysRuns() })
	isIndex := slices.ContainsFunc(p.at.variable.Uses, func(use *ast.Ident) bool {
		return ast.Within(use, t.stmt.Body) && ast.Enclosing[*ast.Index](use) != nil
	})
	return isUnderCondition || advance.timesOf(t.index) != 0 && isIndex
}

// valueOnEntry returns the number that the statement before the loop, or the first clause, gives to a variable.
func (t *traversal) valueOnEntry(p position) (affine, bool) {
	setters := t.otherInits
	if block, ok := t.stmt.Parent().(*ast.Block); ok && !t.site.uses(t.stmt.Init, p.at.variable) && !ast.Within(p.at.variable, t.stmt) {
		if i := slices.Index(block.Children(), ast.Node(t.stmt)); i > 0 && !t.site.HoldsDirective(block) {
			setters = block.Children()[i-1 : i]
		}
	}
	if len(setters) != 1 {
		return affine{}, false
	}
	var value ast.Node
	switch setter := setters[0].(type) {
	case *ast.ExprStmt:
		value = givenValue(setter.X, p.at.variable)
	case *ast.Decl:
		if last := len(setter.Vars) - 1; last >= 0 {
			value = givenValue(setter.Vars[last], p.at.variable)
		}
	default:
		value = givenValue(setter, p.at.variable)
	}
	if value == nil {
		return affine{}, false
	}
	first := t.evaluator().number(value)
	return first.affine, first.closeness == exact && first.isNumber() && first.typ == intType
}

func givenValue(n ast.Node, v *ast.Var) ast.Node {
	if assign, ok := n.(*ast.Assign); ok && assign.Op == 0 && isUseOf(assign.Target, v) {
		return assign.Value
	}
	if n == ast.Node(v) {
		return v.Value
	}
	return nil
}

// sumUp writes a start plus the advances of all earlier iterations.
func (t *traversal) sumUp(p position, start, advance affine) (string, bool) {
	done, fixed, growth := t.index.affine().minus(t.first), advance.with(t.index, affine{}), advance.timesOf(t.index)
	sameType := lists.All([]affine{done, fixed}, func(sum affine) bool {
		return !sum.has(func(s *symbol) bool { return s.typ.promoted() != p.typ && !s.isConstant || !s.early })
	})
	// A count of iterations needs no arithmetic of the position's type.
	countsUp := growth == 0 && fixed.equal(affine{constant: 1}) && t.first.equal(affine{}) && (start.equal(affine{}) || !start.isNumber()) && t.index.typ.bits <= p.typ.bits
	if !sameType && !countsUp || growth != 0 && p.typ != intType {
		return "", false
	}
	product := func(a, b affine, cast string) affine {
		return (&symbol{text: cast + a.beside(loop.OpMultiply) + " * " + b.beside(loop.OpMultiply), outermost: loop.OpMultiply}).affine()
	}
	sum := start.plusTimes(done, fixed.constant)
	if !fixed.isNumber() {
		sum = start.plusTimes(product(done, fixed, ""), 1)
	}
	if growth == 0 {
		return sum.String(), true
	}
	// The counters add up to half a product, which may not fit where the half does.
	half := product(done, t.index.affine().plusTimes(t.first, 1).plus(-1), "(long long)")
	half.summands[0].text += " / 2"
	return "(int)(" + sum.plusTimes(half, growth).String() + ")", true
}
