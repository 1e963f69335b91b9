package rewrite

import (
	"cmp"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/llvm/facts"
	"loopls/loop"
)

// splitAtCrossing cuts the range where two subscripts that run toward each other cross. On either side, they never meet.
// clang does not see that, so it is told.
//
//	for (i = 0; i < n; i++)        →   for (i = 0; i < n / 2; i++) a[i] = a[n - 1 - i] + b[i];
//	  a[i] = a[n - 1 - i] + b[i];      for (; i < n; i++) a[i] = a[n - 1 - i] + b[i];
type splitAtCrossing struct{}

func mayCross(s *Site, p Problem) bool {
	return maySplit(s, p) && p.is(VectorCode, loop.Dependence, loop.MayAlias)
}

func (splitAtCrossing) applies(s *Site, p Problem) bool { return mayCross(s, p) }

func (splitAtCrossing) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.traversal()
	if !ok || !t.evaluator().proves(t.index.affine()) || ast.First[*ast.Loop](t.stmt.Body) != nil {
		return nil
	}
	elements := t.elements()
	sum, ok := t.crossingOf(elements)
	if !ok || !t.mayCompare(sum) || sum.has(func(s *symbol) bool { return !s.early }) || t.index.typ.unsigned && !isSimple(sum.plus(1)) {
		return nil
	}
	// Two different iterations below (sum + 1) / 2 add up to less than the sum, and two from there on to more.
	middle := sum.plus(1).beside(loop.OpDivide) + " / 2"
	first := stretch{test: t.name() + " < " + middle, body: s.CopyBody(t.stmt.Body), share: 0.5}
	if !t.endsBeyond(sum.plus(1)) {
		first.test = t.ownTest() + " && " + first.test
	}
	second := stretch{test: t.ownTest(), body: first.body, share: 0.5}
	split := edit.Step{Action: "split the loop at %s, where its subscripts cross", Subject: middle}
	hinted, middleIsDelicate, mayHint := t.independentApartFrom(elements, sum)
	if t.end.equal(t.symbolNamed(middle)) {
		if mayHint {
			return just(hinted)
		}
		return nil
	}
	plans := []edit.Plan{t.inPieces(split, []stretch{first, second})}
	if mayHint {
		hint := edit.Code("#pragma " + cmp.Or(hinted.Pragma, "clang loop "+edit.Spell(hinted.Options)))
		first.hint = edit.Lines(s.Comment("Within each half, no iteration uses what another writes."), hint)
		split.Promise = hinted.Promise
		plans = append(plans, t.inPieces(split, append([]stretch{first}, t.secondHalf(second, hint, middleIsDelicate)...)))
	}
	return plans
}

// secondHalf hints the iterations from the middle on. In the first of them, both subscripts may name one element.
func (t *traversal) secondHalf(plain stretch, hint edit.Code, middleIsDelicate bool) []stretch {
	hinted := plain
	hinted.hint = hint
	switch {
	case !middleIsDelicate:
		return []stretch{hinted}
	case t.continues() || ast.Outermost(t.bound) == loop.OpDivide: // Up to `n / 2`, little but the middle is left.
		return []stretch{plain}
	}
	return []stretch{{test: plain.test, body: plain.body, once: true}, hinted}
}

// symbolNamed returns the symbol that has a text, or else 0.
func (t *traversal) symbolNamed(text string) affine {
	if s := t.symbols[symbolKey{text: text}]; s != nil {
		return s.affine()
	}
	return affine{}
}

// crossing returns what the counters of two iterations add up to if they reach the same element.
func (t *traversal) crossing(a, b arrayElement) (sum affine, ok bool) {
	direction := a.subscript.timesOf(t.index)
	isOpposite := direction*b.subscript.timesOf(t.index) == -1
	return b.subscript.with(t.index, affine{}).minus(a.subscript.with(t.index, affine{})).times(direction), isOpposite && t.sameArray(a, b)
}

func (t *traversal) crossingOf(elements []arrayElement) (affine, bool) {
	for _, written := range elements {
		for _, other := range elements {
			if sum, ok := t.crossing(written, other); ok && written.isWritten() {
				return sum, true
			}
		}
	}
	return affine{}, false
}

// independentApartFrom returns the hint that iterations are independent, if they meet only at a crossing.
// The middle is delicate if the hint may reorder the accesses of an iteration that meets itself.
func (t *traversal) independentApartFrom(elements []arrayElement, sum affine) (step edit.Step, middleIsDelicate, ok bool) {
	dependences, ok := t.flow.dependences()
	// The hint also lets clang reorder a floating-point sum.
	carriesFloat := slices.ContainsFunc(t.flow.operations, func(o *operation) bool { return o.variable != nil && o.variable.carried && !o.isInteger() })
	elementOf := func(o *operation) int {
		return slices.IndexFunc(elements, func(el arrayElement) bool { return el.makes(o) })
	}
	var p promise
	ok = ok && !carriesFloat && len(t.site.Pragmas) == 0 && p.keeps(dependences, func(d dependence) bool {
		from, to := elementOf(d.from), elementOf(d.to)
		mayMove := t.flow.mayBeRegrouped(d) && (from < 0 || !t.leavesNoGaps(elements[from]))
		if from >= 0 && to >= 0 {
			if own, crosses := t.crossing(elements[from], elements[to]); crosses && own.equal(sum) {
				middleIsDelicate = middleIsDelicate || mayMove
				return true
			}
		}
		return len(d.Levels) > 0 && d.Levels[0].Direction == facts.Same && !mayMove
	})
	step = t.site.Can.independent
	step.Promise = p.String()
	return step, middleIsDelicate, ok
}
