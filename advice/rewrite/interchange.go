package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// interchange moves an outer loop inside, so that the vectorizer works on neighbors in memory, or on many sums at once.
// Each sum keeps the order of its terms.
//
//	for (i = 0; i < n; i++) {           →   for (i = 0; i < n; i++)
//	  float sum = 0;                          out[i] = 0;
//	  for (k = 0; k < count; k++)           for (k = 0; k < count; k++)
//	    sum += in[i + k] * taps[k];           for (i = 0; i < n; i++)
//	  out[i] = sum;                             out[i] += in[i + k] * taps[k];
//	}
//
// Where the output cannot hold the sums, a local array does, for one block at a time.
// See nest.go for what is legal, and triangle.go for an inner loop whose limits follow the outer counter.
type interchange struct{}

func (interchange) applies(s *Site, p Problem) bool {
	refused := p.is(VectorCode, loop.Dependence, loop.FPReorder, loop.Recurrence, loop.Stride, loop.NotProfitable, loop.MayAlias, loop.UnsupportedOperation)
	return s.Loop.Depth > 0 && (refused || p.Goal == Contiguous || p.Goal == NoGuard || p.Goal == RealVectors)
}

// mostCrossed is how many loops one may move past. That is enough for a convolution over rows, columns and channels.
const mostCrossed = 3

func (interchange) apply(s *Site, _ Problem) []edit.Plan {
	if s.Stmt == nil {
		return nil
	}
	var plans []edit.Plan
	crossed := []*ast.Loop{s.Stmt}
	for outer := ast.Enclosing[*ast.Loop](s.Stmt); outer != nil && len(crossed) <= mostCrossed; outer = ast.Enclosing[*ast.Loop](outer) {
		if n, ok := s.readNest(outer, crossed); ok {
			plans = append(plans, n.inPlace(), n.inBlocks())
		}
		crossed = append([]*ast.Loop{outer}, crossed...)
	}
	return plans
}

// inPlace keeps each accumulator, if there is any, in the element that it ends up in.
func (n *nest) inPlace() edit.Plan {
	e := exchange{nest: n, blocks: blocks{site: n.site, header: n.header}, expansion: newExpansion(n.flow)}
	for _, v := range n.accumulators {
		store := n.finalStore(v)
		if store == nil {
			return nil
		}
		e.expansion.elements[v.declaration], e.stores = n.site.Source(store.Target), append(e.stores, store)
	}
	return e.plan()
}

// inBlocks keeps the accumulators in local arrays.
func (n *nest) inBlocks() edit.Plan {
	b, ok := n.blocksOf(n.header)
	if !ok || len(n.accumulators) == 0 {
		return nil
	}
	e := exchange{nest: n, blocks: b, expansion: newExpansion(n.flow)}
	for _, v := range n.accumulators {
		if !e.expansion.expand(v, b) {
			return nil
		}
	}
	return e.plan()
}

// finalStore returns the assignment `out[i] = f(sum)`, if that element can stand in for the accumulator from the start.
func (n *nest) finalStore(v *variable) *ast.Assign {
	typeText, ok := n.scalarType(v)
	if !ok || n.site.Func.Template || n.site.Func.IsMacro(typeText) {
		return nil // The two types might differ in another build.
	}
	for i, stmt := range n.after {
		assign := plainAssignment(stmt)
		stores := lists.Filter(n.in(stmt), func(o *operation) bool { return o.store })
		if assign == nil || len(stores) != 1 || !stores[0].inMemory() || !n.touches(assign.Value, v) {
			continue
		}
		sum, element := n.assignments(v)[0], stores[0]
		sameType := sum.typeName != "" && sum.typeName == element.typeName && sum.in.Type() == element.in.Type()
		stride, _ := n.stride(element, n.stmt)
		isCopy := isUseOf(assign.Value, v.declaration)
		needsSum := func(later ast.Node) bool { return n.assigns(later, v) || n.touches(later, v) && !isCopy }
		hasRival := func(other *variable) bool { return other != v && n.touches(assign.Value, other) }
		if !sameType || abs(stride) != element.bytes() || !n.isSameElementThroughout(assign.Target) ||
			slices.ContainsFunc(n.after[i+1:], needsSum) || slices.ContainsFunc(n.accumulators, hasRival) {
			return nil
		}
		return assign
	}
	return nil
}

// isSameElementThroughout reports whether an element can be named anywhere in an iteration of the outer loop.
func (n *nest) isSameElementThroughout(target ast.Node) bool {
	_, isElement := target.(*ast.Index)
	isKnown := func(v *variable) bool {
		isDefined := slices.ContainsFunc(n.definitions, func(d ast.Node) bool { return n.assigns(d, v) && d.Span().End <= n.crossed[0].Span().Start })
		return !v.assigned || v.declaration == n.header.variable || isDefined || !n.touches(target, v)
	}
	return isElement && ast.IsPure(target) && lists.All(n.variables, isKnown)
}

// An exchange is one way to write a nest with its outer loop inside.
type exchange struct {
	*nest
	blocks    blocks
	expansion *expansion
	stores    []*ast.Assign // For each accumulator, if the targets of these hold them.
}

func (e exchange) plan() edit.Plan {
	s := e.site
	var vouched promise
	limits, ok := e.limits(e.blocks)
	if !ok || !vouched.keeps(e.dependences, e.respects) {
		return nil
	}
	guard, ok := e.guard()
	if !ok {
		return nil
	}
	step := edit.Step{
		Action: "move the loop over %s inside", Subject: e.header.name(), Nest: e.stmt.Span(),
		Promise: vouched.String(), Shares: []float64{1},
	}
	if !e.blocks.isWhole() {
		step.Action += ", a block at a time"
	}
	edits := e.expansion.edits(e.undefined...)
	before, after := e.partLoop(e.before, edits), e.partLoop(lists.Filter(e.after, e.staysUseful), edits)
	middle := e.crossedLoops(limits, edits)
	if guard != "" {
		if middle = s.Braced("if ("+guard+")", "", middle); before == "" && after == "" && ast.Enclosing[*ast.If](e.stmt) != nil {
			middle = s.Braced("", "", middle) // It must not take an `else`.
		}
	}
	declarations, declared := e.expansion.declarations, e.expansion.arrays
	for _, v := range lists.Filter(e.undefined, func(v *ast.Var) bool { return e.expansion.elements[v] == "" }) {
		declarations, declared = append(declarations, s.declarationAlone(v)), append(declared, v.Name)
	}
	replacement, ok := e.blocks.replace(edit.Lines(declarations...), declared, before, middle, after)
	if !ok {
		return nil
	}
	step.Edits = append(e.expansion.leftovers(), replacement)
	step.Shares = slices.Concat(setUpShares(before, e.before), step.Shares, setUpShares(after, e.after))
	return edit.Plan{e.withFusing(step)}
}

// setUpShares has an entry for each innermost loop in the code that was made of some statements.
// A loop among those is taken to run as often as the site's own, and the one around them rarely.
func setUpShares(code edit.Code, statements []ast.Node) []float64 {
	if code == "" {
		return nil
	}
	count := 0
	for _, stmt := range statements {
		for l := range ast.All[*ast.Loop](stmt) {
			if ast.First[*ast.Loop](l.Body) == nil {
				count++
			}
		}
	}
	if count == 0 {
		return []float64{0}
	}
	return slices.Repeat([]float64{1}, count)
}

// staysUseful reports false for `out[i] = sum;`, once the element holds the sum.
func (e exchange) staysUseful(stmt ast.Node) bool {
	assign := plainAssignment(stmt)
	if assign == nil || !slices.Contains(e.stores, assign) {
		return true
	}
	_, isCopy := ast.Unparen(assign.Value).(*ast.Ident)
	return !isCopy
}

// partLoop returns the outer loop over the statements before or after the inner one, or "" if they do nothing.
func (e exchange) partLoop(statements []ast.Node, edits []edit.Edit) edit.Code {
	own := lists.Filter(statements, func(stmt ast.Node) bool { return !slices.Contains(e.definitions, stmt) })
	if e.site.copyAll(own, edits) == "" {
		return ""
	}
	head := e.site.Edited(e.site.HeaderSpan(e.stmt), e.blocks.headerEdits()...)
	return e.newLoop(head, "", e.site.copyAll(append(e.repeatedFor(own...), own...), edits))
}

// repeatedFor returns the definitions that some code needs, with those for the elements that it keeps accumulators in.
func (e exchange) repeatedFor(code ...ast.Node) definitions {
	for i, store := range e.stores {
		if slices.ContainsFunc(code, func(n ast.Node) bool { return e.touches(n, e.accumulators[i]) }) {
			code = append(slices.Clip(code), store.Target)
		}
	}
	return slices.DeleteFunc(e.neededBy(e.definitions, code...), func(d ast.Node) bool { return slices.Contains(e.steady, d) })
}

// crossedLoops returns the inner loops, with the outer one around their innermost body.
func (e exchange) crossedLoops(limits limits, edits []edit.Edit) edit.Code {
	s := e.site
	body := edit.Lines(s.copyAll(e.repeatedFor(s.Stmt.Body), edits), s.CopyBody(s.Stmt.Body, edits...))
	code := e.newLoop(s.Edited(s.HeaderSpan(e.stmt), limits.moved...), s.HeaderComment(e.stmt), body)
	setUp := limits.declaration
	for _, l := range slices.Backward(e.crossed) {
		setUp = edit.Lines(setUp, s.copyAll(lists.Filter(e.steady, func(d ast.Node) bool { return d.Parent() == l.Body }), nil))
		head, comment := s.Edited(s.HeaderSpan(l), limits.crossed...), s.HeaderComment(l)
		if _, isBlock := l.Body.(*ast.Block); isBlock || setUp != "" {
			code = s.Braced(head, comment, edit.Lines(setUp, code))
		} else {
			code = edit.Lines(edit.Code(head+comment), s.Indent(code))
		}
		code, setUp = edit.Lines(s.CommentsAbove(l), code), ""
	}
	return code
}

// respects is nest.keepsOrder, for a nest whose final stores are repeated in every part.
func (e exchange) respects(d dependence) bool {
	isFinal := func(o *operation) bool {
		return slices.ContainsFunc(e.stores, func(store *ast.Assign) bool { return o.within(store.Target) || o.within(store) && o.store })
	}
	return !isFinal(d.from) && !isFinal(d.to) && e.keepsOrder(d)
}

func abs(n int64) int64 { return max(n, -n) }
