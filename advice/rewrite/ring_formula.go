package rewrite

import (
	"cmp"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// This file replaces an index such as `(pos + i) & mask` with a variable that counts through a run.

func (r *rings) addFormula(e *evaluator, index *ast.Binary, positions []position) {
	sumNode, byNode := index.X, index.Y
	if index.Op == loop.OpBitAnd && r.isInvariant(sumNode) {
		sumNode, byNode = byNode, sumNode
	}
	own, advance := e.number(sumNode), ""
	// In `ring[pos++ & mask]`, the step moves to the third clause.
	if step, ok := ast.Unparen(sumNode).(*ast.Unary); ok && ast.Target(step) != nil && step.X.Span().Start == step.Span().Start {
		i := slices.IndexFunc(positions, func(p position) bool { return p.at == e.placeAt(step.X) })
		if i >= 0 && r.site.Func.Same(step.X, positions[i].name) && e.mentions(r.stmt.Body, step.X)+e.mentions(r.stmt.Step, step.X) == 1 {
			own, advance = number{affine: positions[i].affine(), closeness: exact, typ: positions[i].typ}, r.site.Source(step)
		}
	}
	typ := commonType(own.typ, e.number(byNode).typ)
	sum := e.convert(own, typ)
	by, isFixed := e.fixed(byNode, typ)
	slope, isSteady := sum.slope()
	if sum.closeness < modular || !isFixed || !isSteady || slope != 1 && slope != -1 || !mayBeRing(by) || !r.mayReplace(index) {
		return
	}
	if r.wrapsUnseen(sum.affine, index.Op, by, typ) {
		return
	}
	neverWraps := sum.closeness == exact && e.proves(sum.affine) && !sum.has(r.mayWrap)
	f := formula{op: index.Op, sum: sum.affine, by: by, typ: typ}
	i := slices.IndexFunc(r.formulas, func(other formula) bool {
		return other.op == f.op && other.sum.equal(f.sum) && other.by.equal(f.by) && other.typ == typ
	})
	if i >= 0 && advance == "" {
		r.edits = append(r.edits, phrase{r.formulas[i].name, loop.OpName}.instead(index))
		return
	}
	// The run begins before the body does, so the sum is written without what that computes.
	start := phrase{r.site.Source(ast.Unparen(sumNode)), ast.Outermost(ast.Unparen(sumNode))}
	if !r.readsUnchanged(sumNode, r.variable) {
		if start = own.phrase(); own.has(func(s *symbol) bool { return s.typ.promoted() != own.typ && !s.isConstant }) {
			return
		}
	}
	byText := phrase{r.site.Source(byNode), ast.Outermost(byNode)}
	if !r.isInvariant(byNode) {
		byText = by.phrase()
	}
	if f.name = r.site.unusedName(lists.Map(r.formulas, func(f formula) string { return f.name }), "at"); r.endRunFor(f, start, neverWraps) {
		operator := map[loop.Op]string{loop.OpBitAnd: " & ", loop.OpRemainder: " % "}[f.op]
		value := asOperand(start.text, start.outermost, f.op, false) + operator + asOperand(byText.text, byText.outermost, f.op, true)
		r.declarations = append(r.declarations, edit.Code(r.indexType(index, typ)+" "+f.name+" = "+value+";"))
		r.steps = append(r.steps, lists.Filter([]string{f.name + stepText(slope), advance}, func(step string) bool { return step != "" })...)
		r.formulas, r.subjects = append(r.formulas, f), append(r.subjects, value)
		r.edits = append(r.edits, phrase{f.name, loop.OpName}.instead(index))
	}
}

// mayWrap reports a position that runs freely, and so in the end wraps around at the limit of its type.
func (r *rings) mayWrap(s *symbol) bool {
	return s.varies && s != r.index && (s.typ.unsigned || s.typ.bits < intBits)
}

// wrapsUnseen reports a position that wraps around before the formula's wider type does, and not just where a mask does.
func (r *rings) wrapsUnseen(sum affine, op loop.Op, by affine, typ cType) bool {
	mask, isConstant := by.likely()
	return sum.has(func(s *symbol) bool {
		wrapsWithMask := op == loop.OpBitAnd && isConstant && mask <= largest(s.typ)
		return r.mayWrap(s) && s.typ.bits < typ.bits && !wrapsWithMask
	})
}

func stepText(step int) string { return map[int]string{1: "++", -1: "--"}[step] }

// mayReplace reports an index that every iteration computes, and that no other edit has moved.
func (r *rings) mayReplace(index *ast.Binary) bool {
	element := ast.Enclosing[*ast.Index](index)
	_, isSet := ast.User(index).(*ast.Assign)
	mayBeSubscript := element != nil && ast.Within(index, element.Subscript) || isSet || isInitializer(index)
	isMoved := slices.ContainsFunc(r.edits, func(e edit.Edit) bool { return e.Contains(index.Span().Start) })
	readsOnlyVariables := index.Op == loop.OpBitAnd && !slices.ContainsFunc(r.flow.in(index), (*operation).inMemory) && macroCallAround(index) == nil
	isSafe := ast.AlwaysRuns(index, r.stmt.Body) && !r.site.Func.Hides(r.stmt.Body, "continue") || readsOnlyVariables && ast.IsPure(index)
	return mayBeSubscript && !isMoved && isSafe && r.site.Func.MacrosAreWhole(index)
}

// endRunFor adds what a formula asks of a run. It reports false if the formula is no ring's.
func (r *rings) endRunFor(f formula, sum phrase, neverWraps bool) bool {
	at := (&symbol{text: f.name, outermost: loop.OpName}).affine()
	slope, _ := f.sum.slope()
	last, sumText := f.by.plus(-1), asOperand(sum.text, sum.outermost, loop.OpLess, false)
	switch {
	case f.op == loop.OpBitAnd:
		conditions, ok := gaps(f.by, f.typ)
		if !ok {
			return false
		}
		last, r.irregular = f.by, append(r.irregular, conditions...)
	case !f.typ.unsigned:
		// A remainder has the sign of its dividend.
		if !neverWraps {
			r.irregular = append(r.irregular, sumText+" < 0")
		}
		if !f.by.isPlainlyPositive() && slope > 0 {
			r.irregular = append(r.irregular, f.by.negated().asTest())
		}
	case slope > 0 && !neverWraps && !isLowBits(last):
		// The sum itself wraps around at some point, which is not where its remainder would.
		r.irregular = append(r.irregular, sumText+" + "+f.by.beside(loop.OpAdd)+" < "+sumText)
	}
	if slope > 0 {
		r.limit(last.minus(at), f.typ)
	} else {
		r.limit(at, f.typ)
	}
	return true
}

// indexType widens an unsigned subscript. GCC does not see that it cannot wrap.
func (r *rings) indexType(index *ast.Binary, typ cType) string {
	onlySubscripts := true
	for other := range ast.All[*ast.Binary](r.stmt.Body) {
		element, ok := ast.User(other).(*ast.Index)
		isSameRing := other.Op == index.Op
		onlySubscripts = onlySubscripts && (!isSameRing || ok && ast.Within(other, element.Subscript))
	}
	if typ == unsignedType && onlySubscripts && r.site.Can.needsWideIndex {
		return cmp.Or(map[bool]string{true: "size_t"}[r.site.knowsSizeT()], "unsigned long")
	}
	return r.spell(typ)
}
