package rewrite

import (
	"slices"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/loop"
)

// A nest is an outer loop that may move inside the site's, and the three parts of its body.
//
//	for (x = ...) {          the outer loop, whose flow this is
//	  float sum = 0;         before
//	  for (v = ...) {        crossed
//	    int row = v * 3;     a definition: nothing else may stand between crossed loops
//	    for (u = ...)        crossed, and the site's loop
//	      sum += ...;
//	  }
//	  out[x] = sum;          after
//	}
//
// In the new order, each part runs for all values of the outer counter before the next part starts.
type nest struct {
	*flow
	header        header
	before, after []ast.Node
	crossed       []*ast.Loop // The outermost first.
	dependences   []dependence

	definitions definitions
	// steady are the definitions between crossed loops that can stay there, since they are the same for all outer iterations.
	steady definitions
	// accumulators pass from one part to another, so each outer iteration needs its own.
	accumulators []*variable
	// undefined are declared without a value at the top of the outer loop's body, as C89 does with an inner counter.
	undefined []*ast.Var
}

// readNest reports false if the outer loop cannot move inside the crossed ones, or if that would gain nothing.
func (s *Site) readNest(outer *ast.Loop, crossed []*ast.Loop) (*nest, bool) {
	h, ok := s.headerOf(outer)
	statements := ast.Statements(outer.Body)
	at := slices.Index(statements, ast.Node(crossed[0]))
	between, isChain := statementsBetween(crossed)
	if !ok || !h.isPlain() || !h.fixedStart || at < 0 || !isChain || s.isHinted(outer) {
		return nil, false
	}
	// A `continue` in the site's loop still goes on to the next pair of counters.
	leaves := func(l *ast.Loop) bool {
		return slices.ContainsFunc(s.leaves(l), func(jump string) bool { return jump != "continue" || l != s.Stmt })
	}
	if slices.ContainsFunc(crossed, leaves) {
		return nil, false
	}
	f, ok := s.movableFlow(outer)
	if !ok || f.variable(h.variable) == nil || f.variable(h.variable).liveAfter {
		return nil, false
	}
	h.sameType = f.testsInCounterType(h)
	n := &nest{flow: f, header: h, before: statements[:at], after: statements[at+1:], crossed: crossed}
	isPlaced := func(o *operation) bool {
		return !o.opaque && (o.offset < outer.Body.Span().Start || anyHolds(statements, o))
	}
	if !lists.All(f.operations, isPlaced) || !n.walksAlongMemory() {
		return nil, false
	}
	if n.dependences, ok = f.dependences(); !ok {
		return nil, false
	}
	return n, n.readDefinitions(between) && n.readVariables()
}

// statementsBetween returns what stands before each of some loops in the body of the one around it.
// It reports false if one is no `for`, or does not end that body.
func statementsBetween(loops []*ast.Loop) (between []ast.Node, ok bool) {
	for i, l := range loops[1:] {
		statements := ast.Statements(loops[i].Body)
		if statements[len(statements)-1] != ast.Node(l) {
			return nil, false
		}
		between = append(between, statements[:len(statements)-1]...)
	}
	return between, lists.All(loops, func(l *ast.Loop) bool { return l.Kind == frontend.For })
}

// widestStride is in elements. Vector code reads up to four interleaved channels with plain loads and shuffles.
const widestStride = 4

// walksAlongMemory reports whether the innermost body's accesses stay put or go to near neighbors when the outer counter moves.
func (n *nest) walksAlongMemory() bool {
	moves := false
	for _, o := range lists.Filter(n.in(n.site.Stmt.Body), (*operation).inMemory) {
		stride, isConstant := n.stride(o, n.stmt)
		if !isConstant || abs(stride) > widestStride*o.bytes() {
			return false
		}
		moves = moves || stride != 0
	}
	return moves
}

// ownCounters returns the variables that a crossed loop's header assigns.
func (n *nest) ownCounters(l *ast.Loop) []*variable {
	return lists.Filter(n.variables, func(v *variable) bool { return n.assigns(l.Init, v) || n.assigns(l.Cond, v) || n.assigns(l.Step, v) })
}

// readDefinitions reports false if another statement stands between crossed loops, or if a header needs a value of one outer iteration.
// The outer counter itself is a matter for nest.limits.
func (n *nest) readDefinitions(between []ast.Node) bool {
	outer := []*variable{n.variable(n.header.variable)}
	var inner []*variable
	for _, l := range n.crossed {
		inner = append(inner, n.ownCounters(l)...)
	}
	n.definitions = n.definitionsAmong(slices.Concat(n.before, between), slices.Concat(outer, inner), n.dependences)
	isSteady := func(o *operation) bool {
		v := o.variable
		defines := func(d ast.Node) bool { return n.assigns(d, v) }
		return v != nil && (!v.assigned || slices.Contains(inner, v) || slices.ContainsFunc(n.steady, defines))
	}
	for _, stmt := range between {
		if !slices.Contains(n.definitions, stmt) {
			return false
		}
		// It would run even if the outer loop does not, so it must not be able to fault.
		if lists.All(n.in(stmt), func(o *operation) bool { return o.store || isSteady(o) }) && !mayDivideByZero(stmt) && len(n.neededBy(n.moving(stmt), stmt)) == 0 {
			n.steady = append(n.steady, stmt)
		}
	}
	return lists.All(n.crossed, func(l *ast.Loop) bool {
		clauses := lists.Filter([]ast.Node{l.Init, l.Cond, l.Step}, func(clause ast.Node) bool { return clause != nil })
		return len(n.neededBy(n.moving(nil), clauses...)) == 0 && lists.All(n.operations, func(o *operation) bool {
			return !anyHolds(clauses, o) || isSteady(o) || o.variable == outer[0] || o.variable == nil && !o.store
		})
	})
}

// moving returns the definitions that are not known to be steady, but for one.
func (n *nest) moving(except ast.Node) definitions {
	return lists.Filter(n.definitions, func(d ast.Node) bool { return d != except && !slices.Contains(n.steady, d) })
}

// readVariables finds the accumulators. It reports false if a variable would see its assignments in another order.
func (n *nest) readVariables() bool {
	for _, stmt := range n.before {
		for _, v := range declaredBy(stmt) {
			usedLater := n.site.uses(n.crossed[0], v) || slices.ContainsFunc(n.after, func(later ast.Node) bool { return n.site.uses(later, v) })
			if usedLater && n.variable(v) == nil {
				return false // An array, a struct or a type.
			}
			if v.Value == nil && n.variable(v) != nil {
				n.undefined = append(n.undefined, v)
			}
		}
	}
	innermost, ok := n.site.flowOf(n.site.Stmt)
	return ok && lists.All(n.variables, func(v *variable) bool {
		isDefined := slices.ContainsFunc(n.definitions, func(d ast.Node) bool { return n.assigns(d, v) })
		return !v.assigned || v.declaration == n.header.variable || isDefined || n.placeVariable(v, innermost)
	})
}

func (n *nest) placeVariable(v *variable, innermost *flow) bool {
	// A bare declaration moves out of the nest, and so ties the variable to no part.
	usedIn := func(statements ...ast.Node) bool {
		return slices.ContainsFunc(statements, func(stmt ast.Node) bool {
			isBare := slices.Contains(n.undefined, v.declaration) && ast.Within(v.declaration, stmt)
			return n.touches(stmt, v) && (!isBare || n.site.uses(stmt, v.declaration))
		})
	}
	before, inside, after := usedIn(n.before...), usedIn(n.crossed[0]), usedIn(n.after...)
	if !inside && before != after {
		return true // Its part keeps its order.
	}
	if v.carried || v.liveAfter {
		return false
	}
	for _, l := range n.crossed {
		if slices.Contains(n.ownCounters(l), v) {
			onlyHeaderAssigns := !n.assigns(l.Body, v) && n.assigns(l.Init, v)
			return onlyHeaderAssigns && n.isPrivateToLoops(v)
		}
	}
	carriedInside := slices.ContainsFunc(innermost.variables, func(other *variable) bool { return other.name == v.name && other.carried })
	if isTemporary := !before && !after && !carriedInside; !isTemporary {
		n.accumulators = append(n.accumulators, v)
	}
	return true
}

// isPrivateToLoops reports whether each use of a counter lies in a loop that starts it anew.
func (n *nest) isPrivateToLoops(v *variable) bool {
	return lists.All(n.operations, func(o *operation) bool {
		return o.variable != v || ast.Any(n.stmt.Body, func(l *ast.Loop) bool {
			reads := slices.ContainsFunc(n.in(l.Init), func(other *operation) bool { return other.variable == v && !other.store })
			return o.within(l) && n.assigns(l.Init, v) && !reads
		})
	})
}

// The parts of a nest, in their order.
const (
	anyPart = iota // A header or a definition, which runs at other times than before.
	partBefore
	partInside
	partAfter
)

func (n *nest) partOf(o *operation) int {
	switch {
	case anyHolds(n.definitions, o):
		return anyPart
	case anyHolds(n.before, o):
		return partBefore
	case o.within(n.site.Stmt.Body):
		return partInside
	case anyHolds(n.after, o):
		return partAfter
	}
	return anyPart
}

// keepsOrder reports whether two operations that meet in memory do so in the same order once the outer loop is inside.
func (n *nest) keepsOrder(d dependence) bool {
	switch from, to := n.partOf(d.from), n.partOf(d.to); {
	case from == anyPart || to == anyPart:
		return false
	case n.isInOwnColumn(d.from) && n.isInOwnColumn(d.to) && d.from.base.Equal(d.to.base):
		return true // They meet only within one outer iteration.
	case from < to:
		return d.Levels[0].Direction&facts.Earlier == 0
	case from > to:
		return d.Levels[0].Direction&facts.Later == 0
	case from != partInside:
		return true
	}
	return lists.All(d.Vectors, func(v []facts.Direction) bool {
		// The first crossed loop in which the iterations differ comes to decide their order.
		for _, inner := range v[1 : 1+len(n.crossed)] {
			if v[0]&facts.Later != 0 && inner&facts.Earlier != 0 || v[0]&facts.Earlier != 0 && inner&facts.Later != 0 {
				return false
			}
			if inner&facts.Same == 0 {
				break
			}
		}
		return true
	})
}

// isInOwnColumn reports `m[row][x]`, where x is the outer counter and the rows are arrays, which C lets no subscript leave.
func (n *nest) isInOwnColumn(o *operation) bool {
	if o.object.Op != loop.OpIndex || !o.object.Operands[1].Equal(n.header.object) {
		return false
	}
	row := o.object.Operands[0]
	return row.Op == loop.OpIndex && row.Operands[0].Equal(o.base)
}
