package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// A position is an integer that the loop carries from one iteration to the next: a variable, or a member such as `d->pos`.
// Its symbol stands for what it holds when an iteration begins.
type position struct {
	*symbol
	at   place
	name ast.Node // One of the places that spell it.
}

// parts returns the statements of an iteration, and then the other expressions of the third clause.
func (t *traversal) parts() []ast.Node {
	return slices.Concat(ast.Statements(t.stmt.Body), t.otherSteps)
}

// positions finds them, and the step of each that advances by a constant.
func (t *traversal) positions() []position {
	if t.continues() || t.follower != nil {
		return nil
	}
	var found []position
	e := t.evaluator()
	for _, part := range t.parts() {
		for n := range ast.All[ast.Node](part) {
			target := ast.Target(n)
			if target == nil || slices.ContainsFunc(found, func(p position) bool { return p.at == e.placeAt(target) }) {
				continue
			}
			if typ := e.objectType(target); typ.isInteger() && t.changesOnlyByName(target) {
				p := position{at: e.placeAt(target), name: target}
				p.symbol = &symbol{text: p.at.text, outermost: loop.OpName, typ: typ, varies: true}
				found, t.symbols[p.at] = append(found, p), p.symbol
			}
		}
	}
	z := t.startingFrom(found).follow(t.parts())
	for _, p := range found {
		if end := z.values[p.at]; end.closeness >= modular && end.minus(p.affine()).isNumber() {
			p.step = end.constant
		}
	}
	return found
}

func (t *traversal) changesOnlyByName(target ast.Node) bool {
	if name, ok := target.(*ast.Ident); ok && name.Var != nil {
		return t.site.isPrivate(name.Var) && !ast.Within(name.Var, t.stmt.Body)
	}
	member, isMember := target.(*ast.Member)
	_, isName := target.(*ast.Ident)
	own := t.operationsOn(target)
	if len(own) == 0 || !isName && !isMember || isMember && !t.isInvariant(member.X) || t.site.Func.Hides(t.stmt, root(ast.Expr(target))) {
		return false
	}
	// The tree must show each of its accesses, under one spelling.
	spellings := ast.Find(t.stmt, ast.Expr(target))
	isShown := func(o *operation) bool {
		return slices.ContainsFunc(spellings, func(n ast.Node) bool { return o.within(n) || ast.IsWritten(n) && o.within(ast.User(n)) })
	}
	return lists.All(own, isShown) && !slices.ContainsFunc(t.flow.operations, func(o *operation) bool {
		if o.isCall() {
			return !callsLibraryMethod(o) && t.site.code.module.Function(o.in.Callee()) != nil || o.instance.MayWrite(o.in)
		}
		return o.inMemory() && !slices.Contains(own, o) && slices.ContainsFunc(own, func(access *operation) bool {
			return access.instance == o.instance && o.instance.MayAlias(access.in, o.in)
		})
	})
}

// startingFrom returns an evaluator at the start of an iteration.
func (t *traversal) startingFrom(positions []position, known ...affine) *evaluator {
	e := t.evaluator(known...)
	for _, p := range positions {
		e.values[p.at] = number{affine: p.affine(), closeness: exact, typ: p.typ}
	}
	return e
}

// follow runs through some parts of an iteration.
func (e *evaluator) follow(parts []ast.Node) *specialization {
	z := &specialization{evaluator: e}
	for _, part := range parts {
		if slices.Contains(e.otherSteps, part) {
			z.effect(part)
		} else {
			z.statement(part)
		}
	}
	return z
}
