package rewrite

import (
	"maps"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// This file follows the statements of an iteration, and drops from them the tests that an evaluator settles.

// A specialization is the body as it may be written for a part of the range.
type specialization struct {
	*evaluator
	edits   []edit.Edit
	dropped []ast.Node // What the edits leave out.
	// visit, if set, is shown each expression while the evaluator has the values that it sees.
	visit func(*evaluator, ast.Node)
	// mayFuse says that dropping a test may let the compiler fuse a product with a sum, which rounds differently.
	mayFuse bool
	// runs has, for each innermost loop in the body, how often it is likely to run its own body in one iteration.
	runs []float64
}

func (e *evaluator) specialize() *specialization { return e.walk(nil) }

func (e *evaluator) walk(visit func(*evaluator, ast.Node)) *specialization {
	z := &specialization{evaluator: e, visit: visit}
	z.statement(e.stmt.Body)
	z.dropUnusedLocals()
	return z
}

func (z *specialization) body() edit.Code { return z.site.CopyBody(z.stmt.Body, z.edits...) }

func (z *specialization) keeps(n ast.Node) bool {
	return !slices.ContainsFunc(z.dropped, func(dropped ast.Node) bool { return ast.Within(n, dropped) })
}

func (z *specialization) statement(statement ast.Node) {
	switch n := statement.(type) {
	case nil:
	case *ast.Block:
		for _, part := range n.Children() {
			z.statement(part)
		}
	case *ast.Decl:
		for _, v := range n.Vars {
			z.declare(v)
		}
	case *ast.ExprStmt:
		for _, part := range ast.Split(n.X) {
			z.effect(part)
		}
	case *ast.If:
		z.conditional(n)
	case *ast.Loop:
		z.innerLoop(n)
	default:
		z.forget(n)
	}
}

// forget drops the values of all that a node assigns.
func (e *evaluator) forget(n ast.Node) {
	maps.DeleteFunc(e.values, func(at place, _ number) bool { return e.assignsTo(n, at) })
}

func (e *evaluator) assignsTo(n ast.Node, at place) bool {
	if at.variable != nil {
		return e.site.assigns(n, loop.Name(at.text))
	}
	inText := ast.Any(n, func(part ast.Node) bool { return ast.Target(part) != nil && e.placeAt(ast.Target(part)) == at })
	return inText || ast.Any(n, func(use *ast.Ident) bool { return use.Macro && len(lists.Filter(e.flow.in(use), isStoreToMemory)) > 0 })
}

func isStoreToMemory(o *operation) bool { return o.store && o.inMemory() }

func (z *specialization) declare(v *ast.Var) {
	if v.Value == nil {
		return
	}
	z.forget(v.Value)
	value := z.number(v.Value)
	z.expression(v.Value)
	if len(v.Uses) > 0 && !v.Derived && z.site.isPrivate(v) {
		z.set(placeOf(v), z.convert(value, z.named(v.Uses[0]).typ))
	}
}

func (e *evaluator) set(at place, value number) {
	if value.source = nil; value.closeness == unrelated {
		delete(e.values, at)
	} else {
		e.values[at] = value
	}
}

// effect follows an expression that stands as a statement.
func (z *specialization) effect(n ast.Node) {
	// What an assignment changes is followed if nothing else in the statement changes it, and for `a[j++]` nothing else reads it.
	after, before := map[place]number{}, z.branch()
	for part := range ast.All[ast.Node](n) {
		target := ast.Target(part)
		if target == nil || !z.mayFollow(target) || !ast.AlwaysRuns(part, n) {
			continue
		}
		if assign, ok := part.(*ast.Assign); ok && (part != n || z.assignsAnything(assign.Value)) {
			continue
		}
		if part == n || z.mentions(n, target) == 1 {
			after[z.placeAt(target)] = before.assigned(part, before.takeApart(target).typ)
		}
	}
	if assign, ok := n.(*ast.Assign); ok && !z.assignsAnything(assign.Value) && !z.assignsAnything(assign.Target) {
		z.expression(n) // It reads before it writes.
		z.forget(n)
	} else {
		z.forget(n)
		z.expression(n)
	}
	for at, value := range after {
		z.set(at, value)
	}
}

func (t *traversal) assignsAnything(n ast.Node) bool {
	inText := ast.Any(n, func(part ast.Node) bool { return ast.Target(part) != nil })
	return inText || slices.ContainsFunc(t.flow.in(n), func(o *operation) bool { return o.store && o.object.Known() })
}

// mentions counts the places where a node names what an expression does. A macro that may name it counts as many.
func (e *evaluator) mentions(n, object ast.Node) int {
	const many = 2
	count := len(ast.Find(n, ast.Expr(object)))
	if e.site.Func.Hides(n, root(ast.Expr(object))) {
		count += many
	}
	return count
}

// mayFollow reports whether only assignments by name change a variable or a member, and reads by name see it.
func (e *evaluator) mayFollow(target ast.Node) bool {
	if name, ok := target.(*ast.Ident); ok && name.Var != nil {
		return e.site.isPrivate(name.Var)
	}
	_, isFollowed := e.symbols[e.placeAt(target)]
	return isFollowed
}

// assigned returns what an assignment, `++` or `--` leaves in its target, which has a type.
func (e *evaluator) assigned(n ast.Node, typ cType) number {
	old, one := e.number(ast.Target(n)), number{affine: affine{constant: 1}, closeness: exact, typ: intType}
	switch assign, ok := n.(*ast.Assign); {
	case !ok && ast.Outermost(n) == loop.OpIncrement:
		return e.convert(e.arithmetic(loop.OpAdd, old, one), typ)
	case !ok:
		return e.convert(e.arithmetic(loop.OpSubtract, old, one), typ)
	case assign.Op == 0:
		return e.convert(e.number(assign.Value), typ)
	case assign.Op == loop.OpShiftLeft || assign.Op == loop.OpShiftRight:
		return number{}
	default:
		return e.convert(e.arithmetic(assign.Op, old, e.number(assign.Value)), typ)
	}
}

// usualTrips stands for a count that the source leaves open, as it does where the cost of a nest is estimated.
const usualTrips = 256

func (z *specialization) innerLoop(l *ast.Loop) {
	z.forget(l)
	outer := z.evaluator
	z.evaluator = outer.branch()
	defer func() { z.evaluator = outer }()
	trips, before := float64(usualTrips), len(z.runs)
	if h, ok := z.site.headerOf(l); ok && h.step > 0 && h.test != loop.OpNotEqual && h.sameType && h.bits >= intBits && z.site.hasFixedType(h.variable) {
		start, bound := z.convert(z.number(h.start), h.cType()), z.convert(z.number(h.bound), h.cType())
		if h.test == loop.OpLess {
			bound.affine = bound.plus(-1)
		}
		if min(start.closeness, bound.closeness) == exact {
			if count, ok := bound.minus(start.affine).likely(); ok {
				trips = float64(max(count/h.step+1, 1))
			}
			counter := &symbol{text: h.name(), outermost: loop.OpName, typ: h.cType(), varies: true}
			z.inner = append(slices.Clip(z.inner), innerCounter{counter, start.affine, bound.affine})
			z.set(placeOf(h.variable), number{affine: counter.affine(), closeness: exact, typ: counter.typ})
		}
	}
	if z.statement(l.Body); len(z.runs) == before {
		z.runs = append(z.runs, 1)
	}
	for i := before; i < len(z.runs); i++ {
		z.runs[i] *= trips
	}
}

func (z *specialization) conditional(n *ast.If) {
	if !isPlainIf(n) {
		z.forget(n)
		return
	}
	z.forget(n.Cond)
	isTrue, ok := z.truth(n.Cond)
	if ok && z.site.Func.MacrosAreWhole(n.Cond) {
		taken := branchOf(n, isTrue)
		z.statement(taken)
		// The statements after a `continue` would be left as dead code.
		if ast.First[*ast.Jump](taken) == nil {
			z.keepBranch(n, taken)
		}
		return
	}
	z.expression(n.Cond)
	outer := z.evaluator
	var ends []map[place]number
	for _, branch := range []ast.Node{n.Then, n.Else} {
		z.evaluator = outer.branch()
		z.statement(branch)
		ends = append(ends, z.values)
	}
	z.evaluator = outer
	maps.DeleteFunc(ends[0], func(at place, value number) bool {
		other := ends[1][at]
		return other.closeness != value.closeness || !other.equal(value.affine)
	})
	z.values = ends[0]
}

// keepBranch replaces an `if` with one of its branches, which may be nil.
func (z *specialization) keepBranch(n *ast.If, taken ast.Node) {
	s := z.site
	z.dropped = append(z.dropped, lists.Filter(n.Children(), func(part ast.Node) bool { return part != taken })...)
	z.mayFuse = z.mayFuse || s.fusesAcrossStatements() && ast.Any(n, z.isProductInVariable)
	_, inBlock := n.Parent().(*ast.Block)
	inList := inBlock || n == z.stmt.Body
	declares := slices.ContainsFunc(ast.Statements(taken), func(part ast.Node) bool { _, ok := part.(*ast.Decl); return ok })
	var kept edit.Code
	if taken != nil {
		kept = s.CopyBody(taken, z.edits...)
	}
	owner, _ := n.Parent().(*ast.If)
	span := frontend.Span{Start: n.Span().Start, End: s.WithComments(n).End}
	switch {
	case kept == "" && inList:
		z.edits = append(z.edits, s.Omit(n))
	case kept == "" && taken == nil && owner != nil && owner.Else == n:
		z.edits = append(z.edits, edit.Replace(frontend.Span{Start: s.WithComments(owner.Then).End, End: span.End}, ""))
	case kept == "":
		z.edits = append(z.edits, edit.Replace(n.Span(), "{}"))
	case inList && (!declares || len(ast.Statements(z.stmt.Body)) == 1 && ast.Statements(z.stmt.Body)[0] == n) && s.EndsLine(span.End):
		z.edits = append(z.edits, edit.Replace(span, s.Written(kept, span.Start)))
	default:
		z.edits = append(z.edits, edit.Replace(n.Span(), s.Edited(taken.Span(), z.edits...)))
	}
}

// fusesAcrossStatements reports whether a product that is first put in a variable may be fused with a later sum.
func (s *Site) fusesAcrossStatements() bool { return s.Command.Args.FusesAtWill() }

// dropUnusedLocals leaves out the declarations that only dropped code used, of which the compiler would warn.
func (z *specialization) dropUnusedLocals() {
	for _, d := range slices.Backward(slices.Collect(ast.All[*ast.Decl](z.stmt.Body))) {
		isUnused := func(v *ast.Var) bool {
			inUse := slices.ContainsFunc(v.Uses, func(use *ast.Ident) bool { return z.keeps(use) })
			return len(v.Uses) > 0 && !inUse && z.flow.variable(v) != nil && !z.site.Func.Hides(z.stmt.Body, v.Name) && (v.Value == nil || z.isIdle(v.Value))
		}
		if d.Parent() == z.stmt.Body && len(d.Vars) > 0 && lists.All(d.Vars, isUnused) {
			z.edits, z.dropped = append(z.edits, z.site.Omit(d)), append(z.dropped, d)
		}
	}
}
