package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// A traversal is a loop that counts up through all of a range, and so can be run piece by piece. That changes
// the order of nothing. Like a flow, it is not safe for concurrent use.
type traversal struct {
	header
	site *Site
	flow *flow

	index   *symbol  // The counter.
	first   affine   // Its first value, if hasFirst.
	end     affine   // The first value that fails the test, were the step 1.
	known   []affine // Sums that are at least 0 in every iteration.
	symbols map[symbolKey]*symbol

	hasFirst bool
}

type symbolKey struct {
	text     string
	variable *ast.Var // Tells an inner loop's counter from another of its name.
}

// maySplit is the test of applies for all rewrites that cut a range. They cure many causes, and find their own subjects.
func maySplit(s *Site, p Problem) bool {
	_, underDirective := s.directive()
	elsewhere := p.is(VectorCode, loop.Call, loop.Disabled)
	return !underDirective && !elsewhere && slices.Contains([]Goal{VectorCode, Contiguous, RealVectors, NoGuard}, p.Goal)
}

// traversal reads the site's loop.
func (s *Site) traversal() (*traversal, bool) {
	h, ok := s.anyHeaderOf(s.Stmt)
	if !ok || h.step < 0 || h.bits < intBits || !h.sameType || !s.hasFixedType(h.variable) || !s.MayCopy(s.Stmt) {
		return nil, false
	}
	leaves := slices.ContainsFunc(s.leaves(s.Stmt), func(jump string) bool { return jump != "continue" })
	if leaves || s.Loop.End.Line-s.Loop.Line > longestCopied || s.shadowsInBody() || s.isCollapsed() {
		return nil, false
	}
	f, ok := s.flowOf(s.Stmt)
	if !ok || f.leavesEarly || slices.ContainsFunc(f.operations, func(o *operation) bool { return o.opaque }) {
		return nil, false
	}
	t := &traversal{header: h, site: s, flow: f, symbols: map[symbolKey]*symbol{}}
	t.index = &symbol{text: h.name(), outermost: loop.OpName, typ: h.cType(), varies: true, step: h.step, early: true}
	return t, t.readRange()
}

// shadowsInBody reports a name that the body declares, and that the loop also uses for something else.
func (s *Site) shadowsInBody() bool {
	return ast.Any(s.Stmt.Body, func(v *ast.Var) bool {
		return ast.Any(s.Stmt, func(use *ast.Ident) bool {
			return use.Name == v.Name && (use.Var == nil || !ast.Within(use.Var, s.Stmt.Body))
		})
	})
}

// isCollapsed reports whether a pragma on a loop around may claim this one too.
func (s *Site) isCollapsed() bool {
	for outer := ast.Enclosing[*ast.Loop](s.Stmt); outer != nil; outer = ast.Enclosing[*ast.Loop](outer) {
		for _, pragma := range s.File.PragmasOn(outer.Span().Start) {
			if strings.Contains(pragma.Text, "collapse") || strings.Contains(pragma.Text, "ordered") {
				return true
			}
		}
	}
	return false
}

func (t *traversal) readRange() bool {
	e := t.evaluator()
	bound, ok := e.fixed(t.bound, t.index.typ)
	if !ok || !t.site.Func.MacrosAreWhole(t.stmt.Cond) {
		return false
	}
	if t.end = bound; t.test == loop.OpLessOrEqual {
		t.end = bound.plus(1)
	}
	// The first test reads the bound, whether or not the body runs.
	for _, s := range bound.summands {
		s.early = s.early || !ast.Any(t.bound, isChoice)
	}
	t.known = []affine{t.below(t.end)}
	setInInit := ast.Any(t.start, func(use *ast.Ident) bool { return t.site.assigns(t.stmt.Init, ast.Expr(use)) })
	if t.first, t.hasFirst = e.fixed(t.start, t.index.typ); t.hasFirst && !setInInit {
		t.known = append(t.known, t.from(t.first))
	} else {
		t.hasFirst = false
	}
	// `i != n` is `i < n` if it starts no higher.
	return t.test != loop.OpNotEqual || t.hasFirst && e.proves(t.end.minus(t.first))
}

func isChoice(n ast.Node) bool {
	op := ast.Outermost(n)
	return op == loop.OpChoice || op == loop.OpAnd || op == loop.OpOr
}

// below and from return the sums that are at least 0 where `i < limit` and where `i >= limit`.
func (t *traversal) below(limit affine) affine { return t.from(limit).negated() }
func (t *traversal) from(limit affine) affine  { return t.index.affine().minus(limit) }

// symbolFor returns the one symbol of an invariant expression.
func (t *traversal) symbolFor(n ast.Node, typ cType) *symbol {
	n = ast.Unparen(n)
	key := symbolKey{text: t.site.File.Code(n.Span())}
	if t.symbols[key] == nil {
		early := !ast.Any(n, func(part ast.Node) bool {
			_, isIndex := part.(*ast.Index)
			_, isMember := part.(*ast.Member)
			reads := isIndex || isMember || ast.Outermost(part) == loop.OpDereference
			return reads && (!ast.Expr(part).Known() || !t.site.readableBeforeLoop(ast.Expr(part)))
		})
		t.symbols[key] = &symbol{text: key.text, outermost: ast.Outermost(n), typ: typ, early: early}
	}
	return t.symbols[key]
}

// converted returns the symbol for another's value in a type that may not hold it.
func (t *traversal) converted(s *symbol, typ cType) *symbol {
	key := symbolKey{text: "(" + t.spell(typ) + ")" + asOperand(s.text, s.outermost, loop.OpMultiply, true)}
	if t.symbols[key] == nil {
		t.symbols[key] = &symbol{text: key.text, outermost: loop.OpNot, typ: typ, early: s.early}
	}
	return t.symbols[key]
}

// spell names an integer type of at least an int's width, as the loop does if it can.
func (t *traversal) spell(typ cType) string {
	for _, v := range slices.Insert(lists.Map(t.flow.variables, func(v *variable) *ast.Var { return v.declaration }), 0, t.variable) {
		if v == nil || v.Derived {
			continue
		}
		if declaration, ok := v.Parent().(*ast.Decl); ok && declaration.Type != nil && namedTypes[t.site.Source(declaration.Type)] == typ {
			return t.site.Source(declaration.Type)
		}
	}
	if typ == t.index.typ && t.typeText() != "" {
		return t.typeText()
	}
	for _, o := range t.flow.operations {
		if o.variable != nil && o.cType() == typ && o.typeName != "" {
			return strings.TrimSpace(o.typeName)
		}
	}
	return map[cType]string{intType: "int", unsignedType: "unsigned", {bits: 64}: "long long", {bits: 64, unsigned: true}: "unsigned long long"}[typ]
}
