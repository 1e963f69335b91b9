package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// lookBack peels the first iterations off a loop that keeps an index or a value for the next one. The others compute it anew.
//
//	for (i = 0; i < n; i++) {          →   i = 0;
//	  out[i] = in[i] - in[previous];       if (i < n) { out[i] = in[i] - in[previous]; i++; }
//	  previous = i;                        for (; i < n; i++)
//	}                                        out[i] = in[i] - in[i - 1];
type lookBack struct{}

// longestDelay is in iterations. It allows for the taps of a short filter.
const longestDelay = 4

func (lookBack) applies(s *Site, p Problem) bool { return maySplit(s, p) }

func (lookBack) apply(s *Site, _ Problem) []edit.Plan {
	t, ok := s.traversal()
	if !ok || !t.hasFirst || t.continues() {
		return nil
	}
	dependences, ok := t.flow.dependences()
	if !ok {
		return nil
	}
	d := &delays{traversal: t, dependences: dependences}
	for _, v := range t.flow.variables {
		if v.carried && v.declaration != nil && v.declaration != t.variable {
			d.add(v)
		}
	}
	if len(d.names) == 0 {
		return nil
	}
	return []edit.Plan{d.plan()}
}

// delays gathers the variables that hold what an earlier iteration computed from its counter.
type delays struct {
	*traversal
	dependences []dependence
	promise     promise

	names   []string
	longest int
	opening []edit.Code // Assignments for the start of the body.
	edits   []edit.Edit
	omitted []ast.Node // The assignments that are no longer needed.
}

// A definition is the one place where each iteration sets a variable.
type definition struct {
	part  ast.Node // A statement, or a part of the third clause.
	value ast.Node
}

func (d *delays) definitionOf(v *ast.Var) (definition, bool) {
	stores := lists.Filter(d.flow.operations, func(o *operation) bool { return o.store && o.variable != nil && o.variable == d.flow.variable(v) })
	if len(stores) != len(d.flow.instances) || d.site.Func.Hides(d.stmt, v.Name) {
		return definition{}, false
	}
	if d.follower != nil && isUseOf(d.follower.Target, v) {
		return definition{d.follower, ast.Target(d.follower.Value)}, true
	}
	for _, part := range d.parts() {
		if v.Parent() == part && v.Value != nil {
			return definition{part, v.Value}, true
		}
		effect := part
		if statement, ok := part.(*ast.ExprStmt); ok {
			effect = statement.X
		}
		if assign, ok := effect.(*ast.Assign); ok && assign.Op == 0 && isUseOf(assign.Target, v) && !d.followsCounterStep(part) {
			return definition{part, assign.Value}, true
		}
	}
	return definition{}, false
}

// followsCounterStep reports a part of the third clause that sees the counter's next value.
func (d *delays) followsCounterStep(part ast.Node) bool {
	return slices.ContainsFunc(ast.Split(d.stmt.Step), func(step ast.Node) bool {
		return !slices.Contains(d.otherSteps, step) && ast.Within(part, d.stmt.Step) && step.Span().Start < part.Span().Start
	})
}

// runsBefore compares two places of an iteration, whose third clause stands before its body.
func (d *delays) runsBefore(a, b ast.Node) bool {
	if inStep := ast.Within(a, d.stmt.Step); inStep != ast.Within(b, d.stmt.Step) {
		return !inStep
	}
	return a.Span().End <= b.Span().Start
}

// earlier writes what an expression gave some iterations ago, and returns how far back that reads.
func (d *delays) earlier(n ast.Node, ago int, p *promise) (value phrase, longest int, ok bool) {
	if n = ast.Unparen(n); ago > longestDelay || !d.isRepeatable(n, p) {
		return phrase{}, 0, false
	}
	var edits []edit.Edit
	longest = ago
	for use := range ast.All[*ast.Ident](n) {
		if v := d.flow.variable(use.Var); v == nil || !v.assigned {
			continue
		}
		var replaced ast.Node = use
		back := ago
		if use.Var == d.variable {
			replaced, value = d.counterAgo(use, n, ago)
		} else if value, back, ok = d.variableAgo(use, n, ago, p); !ok {
			return phrase{}, 0, false
		}
		if longest = max(longest, back); replaced == n {
			return value, longest, true
		}
		edits = append(edits, edit.Substitute(replaced, value.text, value.outermost))
	}
	return phrase{d.site.Edited(n.Span(), edits...), ast.Outermost(n)}, longest, true
}

// counterAgo writes `i` rather than `i - 1 + 1` for the `i + 1` around a use.
func (d *delays) counterAgo(use *ast.Ident, within ast.Node, ago int) (replaced ast.Node, value phrase) {
	before := d.index.affine().plus(-ago * d.step)
	if sum, ok := use.Parent().(*ast.Binary); ok && sum.X == use && ast.Within(sum, within) {
		if whole := d.evaluator().number(sum); whole.typ == d.index.typ && whole.minus(d.index.affine()).isNumber() && whole.closeness >= modular {
			return sum, before.plus(whole.constant).phrase()
		}
	}
	return use, before.phrase()
}

func (d *delays) variableAgo(use *ast.Ident, within ast.Node, ago int, p *promise) (phrase, int, bool) {
	set, ok := d.definitionOf(use.Var)
	// A product that is written out beside a sum would be fused with it.
	if !ok || !d.standsFor(set.value, use) && (ast.Node(use) != within || !d.hasTypeOf(set.value, use)) {
		return phrase{}, 0, false
	}
	if !d.runsBefore(set.value, use) {
		ago++
	}
	return d.earlier(set.value, ago, p)
}

func (d *delays) hasTypeOf(value ast.Node, use *ast.Ident) bool {
	e := d.evaluator()
	return e.objectType(use).bits > 0 && e.number(value).typ == e.objectType(use)
}

// standsFor reports whether a variable's value may be written wherever the variable is.
func (d *delays) standsFor(value ast.Node, use *ast.Ident) bool {
	return d.hasTypeOf(value, use) && !d.mayHoldProduct(value)
}

// mayHoldProduct reports a product, or a variable that one is handed on to, as in `y = x; x = a * b;`.
func (d *delays) mayHoldProduct(value ast.Node) bool {
	var followed []*ast.Var
	for {
		name, isName := ast.Unparen(value).(*ast.Ident)
		if !isName || name.Var == nil || slices.Contains(followed, name.Var) {
			break
		}
		set, isSet := d.definitionOf(name.Var)
		if !isSet {
			break
		}
		value, followed = set.value, append(followed, name.Var)
	}
	return d.evaluator().mayBeProduct(value)
}

// isRepeatable reports whether an expression gives the same at any later time, if it is given the same variables.
func (d *delays) isRepeatable(n ast.Node, p *promise) bool {
	isOwn := func(o *operation) bool { return o.within(n) }
	changesUnseen := slices.ContainsFunc(d.flow.in(n), func(o *operation) bool {
		isHidden := o.variable != nil && o.variable.assigned && (o.variable.declaration == nil || d.site.Func.Hides(n, o.variable.name))
		return o.isCall() && o.instance.MayWrite(o.in) || isHidden
	})
	escapes := ast.Any(n, func(use *ast.Ident) bool {
		return use.Var != nil && ast.Within(use.Var, d.stmt.Body) && d.flow.variable(use.Var) == nil
	})
	return ast.IsPure(n) && !changesUnseen && !escapes && d.site.Func.MacrosAreWhole(n) && !d.evaluator().mayFuseLater(n) &&
		p.keeps(d.dependences, func(dep dependence) bool { return !isOwn(dep.from) && !isOwn(dep.to) })
}

func (d *delays) add(v *variable) {
	set, ok := d.definitionOf(v.declaration)
	if !ok || !d.site.isPrivate(v.declaration) {
		return
	}
	p := promise{slices.Clip(d.promise.apart), d.promise.unbroken, d.promise.rows}
	value, longest, ok := d.earlier(set.value, 1, &p)
	if !ok {
		return
	}
	d.promise, d.names, d.longest = p, append(d.names, v.name), max(d.longest, longest)
	reads := lists.Filter(v.declaration.Uses, func(use *ast.Ident) bool {
		return !ast.IsWritten(use) && (ast.Within(use, d.stmt.Body) || ast.Within(use, d.stmt.Step))
	})
	readsOld := func(use *ast.Ident) bool { return d.runsBefore(use, set.part) }
	if !v.liveAfter && lists.All(reads, readsOld) {
		d.omitted = append(d.omitted, set.part)
	}
	if len(reads) > 0 && d.standsFor(set.value, reads[0]) && !slices.ContainsFunc(reads, func(use *ast.Ident) bool { return ast.Within(use, d.stmt.Step) }) {
		for _, use := range lists.Filter(reads, readsOld) {
			d.edits = append(d.edits, edit.Substitute(use, value.text, value.outermost))
		}
	} else {
		d.opening = append(d.opening, edit.Code(v.name+" = "+value.text+";"))
	}
}

func (d *delays) plan() edit.Plan {
	s := d.site
	head, ok := d.head(d.first.plus(d.longest * d.step))
	if !ok || len(d.opening) > 0 && s.C89 && ast.First[*ast.Decl](d.stmt.Body) != nil {
		return nil
	}
	var omissions []edit.Edit
	for _, part := range lists.Filter(d.omitted, func(part ast.Node) bool { return ast.Within(part, d.stmt.Body) }) {
		omissions = append(omissions, s.Omit(part))
	}
	var steps []string
	for _, part := range ast.Split(d.stmt.Step) {
		switch isOmitted := slices.Contains(d.omitted, part); {
		case !isOmitted:
			steps = append(steps, s.Source(part))
		case part == ast.Node(d.follower):
			steps = append(steps, s.Source(d.follower.Value))
		}
	}
	rest := stretch{test: d.ownTest(), step: strings.Join(steps, ", "), share: 1, runs: d.evaluator().specialize().runs}
	rest.body = edit.Lines(append(d.opening, s.CopyBody(d.stmt.Body, append(omissions, d.edits...)...))...)
	if head.body, head.runs = s.CopyBody(d.stmt.Body), rest.runs; head.once {
		head.body, head.step = s.CopyBody(d.stmt.Body, omissions...), rest.step
	}
	action := "peel the first iteration, and compute %s from the counter in the others"
	if d.longest > 1 {
		action = "peel the first " + loop.Int(int64(d.longest)).String() + " iterations, and compute %s from the counter in the others"
	}
	plan := d.inPieces(edit.Step{Action: action, Subject: d.names[0], Promise: d.promise.String()}, []stretch{head, rest})
	for _, name := range d.names[1:] {
		if plan != nil {
			plan = append(plan, edit.Step{Action: action, Subject: name})
		}
	}
	return plan
}
