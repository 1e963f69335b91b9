package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/loop"
)

// reorder puts each statement after those that it needs from earlier iterations, since vector code runs one statement
// for several iterations before the next. Where no order does that, it reads a value before it is overwritten.
//
//	for (i = 0; i < n; i++) {               →   for (i = 0; i < n; i++) {
//	  level[i] = in[i] * slope[i];                const float next_level = level[i + 1];
//	  slope[i] = level[i] - level[i + 1];         level[i] = in[i] * slope[i];
//	}                                             slope[i] = level[i] - next_level;
//	                                            }
type reorder struct{}

func (reorder) applies(_ *Site, p Problem) bool {
	return p.is(VectorCode, loop.Dependence, loop.Recurrence)
}

func (reorder) apply(s *Site, _ Problem) []edit.Plan {
	b, ok := s.readBody()
	if !ok || slices.ContainsFunc(b.operations, func(o *operation) bool { return o.opaque }) {
		return nil
	}
	elements := b.elementsToReadAhead()
	plans := []edit.Plan{b.withFewest(elements, nil)}
	if delayed := b.delayedVariables(); delayed != nil {
		plans = append(plans, b.withFewest(elements, delayed))
	}
	return plans
}

// withFewest reorders with the temporaries that are needed, and those of the optional ones that it cannot do without.
func (b *body) withFewest(optional, needed []readAhead) edit.Plan {
	plan := b.reordered(slices.Concat(optional, needed))
	for i := len(optional) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(optional), i, i+1)
		if simpler := b.reordered(slices.Concat(fewer, needed)); simpler != nil {
			plan, optional = simpler, fewer
		}
	}
	return plan
}

// A readAhead is a value that gets a temporary, and so a statement of its own.
type readAhead struct {
	uses  []ast.Node
	owner ast.Node // The statement that has the first of them.
	reads []*operation
	value *operation // The one of them that gives it.
	name  string     // A wish.
}

// elementsToReadAhead finds the elements that another statement overwrites after they are read.
func (b *body) elementsToReadAhead() []readAhead {
	var found []readAhead
	for _, p := range b.precedences() {
		load, index := p.first, b.statementOf(p.first)
		isKnown := slices.ContainsFunc(found, func(r readAhead) bool { return slices.Contains(r.reads, load) })
		if index == b.statementOf(p.second) || load.store || !load.inMemory() || index < 0 || !load.alwaysRuns() || isKnown {
			continue
		}
		owner := b.statements[index]
		uses := lists.Filter(slices.Concat(ast.Find(owner, load.object), ast.Find(owner, unqualified(load.object))), load.within)
		if len(uses) == 0 || !b.mayGoFirst(uses[0], load, owner) {
			continue
		}
		same := slices.IndexFunc(found, func(r readAhead) bool { return r.owner == owner && r.value.object.Equal(load.object) })
		if same < 0 {
			name := "old_"
			if p.carried {
				name = "next_"
			}
			same, found = len(found), append(found, readAhead{owner: owner, value: load, name: name + arrayName(load.base)})
		}
		found[same].uses, found[same].reads = append(found[same].uses, uses[0]), append(found[same].reads, b.in(uses[0])...)
	}
	return found
}

// arrayName returns `bins` for `s->bins` and for `bins[channel]`.
func arrayName(array loop.Expr) string {
	for array.Op == loop.OpIndex {
		array = array.Operands[0]
	}
	names := append([]string{"value"}, namesIn(array)...)
	return lastName(names[len(names)-1])
}

// mayGoFirst reports whether an element may be read before the rest of its statement.
func (b *body) mayGoFirst(element ast.Node, load *operation, owner ast.Node) bool {
	own := lists.Filter(b.in(owner), func(o *operation) bool { return o.instance == load.instance })
	followsChange := slices.ContainsFunc(own[:slices.Index(own, load)], func(o *operation) bool { return o.store || o.isCall() })
	inInnerLoop := load.in.Block.Loop != load.instance.loop
	isPlainRead := !ast.IsWritten(element) && ast.IsPure(element) && !b.site.inMacroCall(element)
	return !followsChange && !inInnerLoop && load.base.Known() && isPlainRead
}

// delayedVariables finds those that hand a value to the next iteration, as `previous = in[i]` does after its uses.
func (b *body) delayedVariables() []readAhead {
	var found []readAhead
	for _, v := range b.variables {
		stores := b.assignments(v)
		if _, isScalar := b.scalarType(v); !v.carried || !isScalar || len(stores) != len(b.instances) || b.statementOf(stores[0]) < 0 {
			continue
		}
		writer := b.statements[b.statementOf(stores[0])]
		uses := lists.Filter(v.declaration.Uses, func(use *ast.Ident) bool {
			return ast.Within(use, b.stmt.Body) && use.Span().End <= writer.Span().Start
		})
		reads := lists.Filter(b.in(b.stmt.Body), func(o *operation) bool { return o.variable == v && o.offset < writer.Span().Start })
		readsItself := slices.ContainsFunc(b.in(writer), func(o *operation) bool { return o.variable == v && !o.store })
		if len(reads) > 0 && !readsItself && slices.ContainsFunc(reads, (*operation).alwaysRuns) {
			nodes := lists.Map(uses, func(use *ast.Ident) ast.Node { return use })
			found = append(found, readAhead{nodes, b.statements[b.statementOf(reads[0])], reads, reads[0], "old_" + v.name})
		}
	}
	return found
}

// A line is a statement of the new body: an old one, or the declaration of a temporary.
type line struct {
	stmt       ast.Node
	temporary  *readAhead
	operations []*operation
}

// lines returns the statements in their old order, each after its temporaries.
func (b *body) lines(temporaries []readAhead) []line {
	var lines []line
	isReadAhead := func(o *operation) bool {
		return slices.ContainsFunc(temporaries, func(r readAhead) bool { return slices.Contains(r.reads, o) })
	}
	for _, stmt := range b.statements {
		for i, r := range temporaries {
			if r.owner == stmt {
				lines = append(lines, line{temporary: &temporaries[i], operations: r.reads})
			}
		}
		lines = append(lines, line{stmt: stmt, operations: slices.DeleteFunc(b.in(stmt), isReadAhead)})
	}
	return lines
}

// reordered returns nil if no order helps.
func (b *body) reordered(temporaries []readAhead) edit.Plan {
	lines := b.lines(temporaries)
	lineOf := func(o *operation) int {
		return slices.IndexFunc(lines, func(l line) bool { return slices.Contains(l.operations, o) })
	}
	g := b.orderOfNames(lines)
	for _, p := range b.precedences() {
		if p.backward && lineOf(p.first) == lineOf(p.second) {
			return nil
		}
		g.add(lineOf(p.first), lineOf(p.second))
	}
	// The compiler takes a variable from the previous lane only if this iteration's value comes before the uses.
	for i, l := range lines {
		if l.temporary != nil && l.temporary.value.variable != nil {
			writer := lineOf(b.assignments(l.temporary.value.variable)[0])
			for user := i + 1; user < writer; user++ {
				if l.temporary.isUsedBy(lines[user].stmt) {
					g.add(writer, user)
				}
			}
		}
	}
	order, ok := g.sorted()
	if !ok || slices.IsSorted(order) {
		return nil
	}
	var vouched promise
	respects := func(d dependence) bool {
		from, to := lineOf(d.from), lineOf(d.to)
		swapped := from >= 0 && to >= 0 && from < to != (slices.Index(order, from) < slices.Index(order, to))
		return !swapped || d.Levels[0].Direction&facts.Same == 0
	}
	if !vouched.keeps(b.dependences, respects) {
		return nil
	}
	return b.rewritten(lists.Map(order, func(i int) line { return lines[i] }), vouched.String())
}

func (r *readAhead) isUsedBy(stmt ast.Node) bool {
	return slices.ContainsFunc(r.uses, func(use ast.Node) bool { return ast.Within(use, stmt) })
}

// orderOfNames keeps the order of lines that share a variable which one of them assigns or declares.
func (b *body) orderOfNames(lines []line) graph {
	g := newGraph(len(lines))
	for i, first := range lines {
		for j := i + 1; j < len(lines); j++ {
			second := lines[j]
			conflicts := slices.ContainsFunc(first.operations, func(o *operation) bool {
				return o.variable != nil && slices.ContainsFunc(second.operations, func(other *operation) bool {
					return other.variable == o.variable && (o.store || other.store)
				})
			})
			text := second.stmt
			if second.temporary != nil {
				text = second.temporary.uses[0]
			}
			declares := slices.ContainsFunc(declaredBy(first.stmt), func(v *ast.Var) bool { return b.site.uses(text, v) })
			if conflicts || declares || first.temporary != nil && first.temporary.isUsedBy(second.stmt) {
				g.add(i, j)
			}
		}
	}
	return g
}

// rewritten puts the lines in the places of the old statements, so that the space between those stays.
func (b *body) rewritten(lines []line, promise string) edit.Plan {
	s := b.site
	var uses, edits []edit.Edit
	var names, subjects []string
	var waiting edit.Code
	var statements []ast.Node
	for _, l := range lines {
		_, isDeclaration := l.stmt.(*ast.Decl)
		if s.C89 && (isDeclaration || l.temporary != nil) && !lists.All(statements, func(n ast.Node) bool { return declaredBy(n) != nil }) {
			return nil
		}
		if r := l.temporary; r != nil {
			typeText, ok := s.temporaryType(r.value)
			if !ok {
				return nil
			}
			name := s.unusedName(names, r.name)
			names, subjects = append(names, name), append(subjects, edit.Quote(s.File.Code(r.uses[0].Span())))
			waiting = edit.Lines(waiting, edit.Code("const "+typeText+" "+name+" = "+s.Source(r.uses[0])+";"))
			uses = append(uses, lists.Map(r.uses, func(use ast.Node) edit.Edit { return edit.Replace(use.Span(), name) })...)
			continue
		}
		place := b.statements[len(statements)]
		if code := edit.Lines(waiting, s.Copy(l.stmt, uses...)); code != s.Copy(place) {
			edits = append(edits, s.Overwrite(s.WithComments(place), code))
		}
		statements, waiting = append(statements, l.stmt), ""
	}
	var actions []string
	if subjects != nil {
		actions = append(actions, "read "+edit.Enumerate(lists.Distinct(subjects), "and")+" ahead")
	}
	if !slices.Equal(statements, b.statements) {
		actions = append(actions, "reorder the statements")
	}
	// An action is a pattern, and a subscript may hold a `%s`.
	action := strings.ReplaceAll(strings.Join(actions, ", and "), "%s", "% s")
	return edit.Plan{b.withFusing(edit.Step{Action: action, Promise: promise, Edits: edits})}
}

// temporaryType spells the type of a number that is read.
func (s *Site) temporaryType(value *operation) (string, bool) {
	if s.Func.Template {
		return "auto", true
	}
	return strings.TrimSpace(value.typeName), value.typeName != "" && (value.float || value.isInteger())
}
