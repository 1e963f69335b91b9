package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A partition deals the statements of a body out to several loops, by Allen and Kennedy's method: the statements
// on a cycle of dependences stay together, and the cycles run in an order that the other dependences allow.
// Statements go by their indexes.
type partition struct {
	*body
	cause       loop.Reason
	definitions definitions // They are in no piece, since each loop repeats those that it needs.
	order       graph
	pieces      []piece
}

// A piece is some statements that share a loop.
type piece struct {
	members []int
	serial  bool // They cannot be vectorized, or are not worth it.
}

// mostPieces bounds the loops of a split. More would cost more in memory traffic than they gain, and be hard to read.
const mostPieces = 4

// partition has no pieces if no split is worth a trial. A variable may pass between loops only if mayPass.
func (b *body) partition(h header, cause loop.Reason, mayPass bool) *partition {
	p := &partition{body: b, cause: cause, order: newGraph(len(b.statements))}
	p.definitions = b.definitionsAmong(b.statements, []*variable{b.variable(h.variable)}, b.dependences)
	for _, order := range b.precedences() {
		p.order.add(b.statementOf(order.first), b.statementOf(order.second))
	}
	p.orderByVariables(mayPass)
	cycles := p.cycles()
	var best []piece
	for _, serialFirst := range []bool{false, true} {
		p.pieces = p.fused(cycles, serialFirst)
		p.absorbCheapPieces()
		gains := slices.ContainsFunc(p.pieces, func(piece piece) bool { return !piece.serial })
		if gains && len(p.pieces) <= mostPieces && (best == nil || len(p.pieces) < len(best)) {
			best = p.pieces
		}
	}
	p.pieces = best
	return p
}

func (p *partition) nodes(members []int) []ast.Node {
	return lists.Map(members, func(i int) ast.Node { return p.statements[i] })
}

// where returns the statements, other than definitions, that pass a test.
func (p *partition) where(test func(ast.Node) bool) []int {
	var found []int
	for i, stmt := range p.statements {
		if !slices.Contains(p.definitions, stmt) && test(stmt) {
			found = append(found, i)
		}
	}
	return found
}

// writersOf returns the statements that assign or declare a variable.
func (p *partition) writersOf(v *variable) []int {
	return p.where(func(stmt ast.Node) bool {
		return p.assigns(stmt, v) || v.declaration != nil && ast.Within(v.declaration, stmt)
	})
}

// pieceOf returns -1 for a definition, and for the header.
func (p *partition) pieceOf(statement int) int {
	return slices.IndexFunc(p.pieces, func(piece piece) bool { return slices.Contains(piece.members, statement) })
}

// orderByVariables keeps the assignments of a variable in one loop, and its readers there or in later ones.
func (p *partition) orderByVariables(mayPass bool) {
	for _, v := range p.variables {
		writers := p.writersOf(v)
		if len(writers) == 0 {
			continue
		}
		_, isScalar := p.scalarType(v)
		passes := mayPass && isScalar && !p.steps(v) && !p.mayBeUnset(v)
		for _, user := range p.where(func(stmt ast.Node) bool { return p.touches(stmt, v) }) {
			if p.order.add(writers[0], user); !passes || slices.Contains(writers, user) {
				p.order.tie(writers[0], user)
			}
		}
	}
	for i, stmt := range p.statements {
		for _, v := range lists.Filter(declaredBy(stmt), func(v *ast.Var) bool { return p.variable(v) == nil }) {
			for _, user := range p.where(func(other ast.Node) bool { return p.site.uses(other, v) }) {
				p.order.tie(i, user) // An array, a struct or a type.
			}
		}
	}
}

// mayBeUnset reports whether a copy of a variable could read it before it has a value.
func (p *partition) mayBeUnset(v *variable) bool {
	first := p.assignments(v)[0]
	return v.carried && !slices.ContainsFunc(first.instance.Users(first.in.Pointer()), func(user *ir.Instruction) bool {
		return user.Op == "store" && user.Block != first.instance.loop.Header && user.Block.Dominates(first.instance.loop.Header)
	})
}

// steps reports whether a variable is a second counter, which costs a vector loop nothing.
func (p *partition) steps(v *variable) bool {
	stores := p.assignments(v)
	return len(stores) == len(p.instances) && stores[0].alwaysRuns() && !stores[0].float && ast.Any(p.stmt.Body, func(n ast.Node) bool {
		_, isStep := constantStep(n, v.declaration)
		return v.declaration != nil && isStep
	})
}

// isIntegerSum reports whether the loop only adds to a variable, which the compiler may do in any order.
func (p *partition) isIntegerSum(v *variable) bool {
	return v.declaration != nil && p.assignments(v)[0].isInteger() && lists.All(v.declaration.Uses, func(use *ast.Ident) bool {
		assign, isAssign := ast.User(use).(*ast.Assign)
		_, isStatement := ast.User(use).Parent().(*ast.ExprStmt)
		adds := ast.IsWritten(use) && isStatement && (!isAssign || assign.Op == loop.OpAdd || assign.Op == loop.OpSubtract)
		return adds || !ast.Within(use, p.stmt)
	})
}

// cycles returns the strongly connected components of the order.
func (p *partition) cycles() []piece {
	reaches := p.order.closure()
	var cycles []piece
	for _, i := range p.where(func(ast.Node) bool { return true }) {
		at := slices.IndexFunc(cycles, func(c piece) bool { return reaches[i][c.members[0]] && reaches[c.members[0]][i] })
		if at < 0 {
			at, cycles = len(cycles), append(cycles, piece{})
		}
		cycles[at].members = append(cycles[at].members, i)
	}
	for i := range cycles {
		cycles[i].serial = p.isSerial(cycles[i].members)
	}
	return cycles
}

// isSerial reports whether some statements hold a recurrence, or something that has no vector form.
func (p *partition) isSerial(members []int) bool {
	statements := p.nodes(members)
	isObstacle := func(o *operation) bool {
		v := o.variable
		recurs := v != nil && o.store && v.carried && !p.steps(v) && !p.isIntegerSum(v)
		staysCall := o.isCall() && (o.instance.Module.Function(o.in.Callee()) == nil || o.opaque || exprSet(p.cause.Subjects).has(o.callee))
		return anyHolds(statements, o) && (recurs || staysCall)
	}
	isBlamed := func(stmt ast.Node) bool {
		return p.cause.Code == loop.UnsupportedOperation && p.cause.File == p.site.Loop.File && stmt.Span().Contains(p.site.File.Offset(p.cause.Position))
	}
	return slices.ContainsFunc(p.operations, isObstacle) || slices.ContainsFunc(statements, isBlamed) || p.clash(members, members)
}

// clash reports whether vector code could not run two sets of statements in one loop. A load of what an
// earlier iteration stored counts in either order: it would wait for two stores, so compilers refuse it.
func (p *partition) clash(these, those []int) bool {
	return slices.ContainsFunc(p.precedences(), func(order precedence) bool {
		first, second := p.statementOf(order.first), p.statementOf(order.second)
		joins := slices.Contains(these, first) && slices.Contains(those, second) || slices.Contains(those, first) && slices.Contains(these, second)
		return joins && (order.backward || order.carried && order.first.store && !order.second.store)
	})
}

// fused schedules the cycles, and gives each loop as many of one kind as are ready.
func (p *partition) fused(cycles []piece, serial bool) []piece {
	var pieces []piece
	var done []int
	for waiting := slices.Clone(cycles); len(waiting) > 0; serial = !serial {
		next := piece{serial: serial}
		for {
			at := slices.IndexFunc(waiting, func(c piece) bool {
				isReady := lists.All(c.members, func(i int) bool { return p.order.isReady(i, done, c.members) })
				return c.serial == serial && isReady && (serial || !p.clash(next.members, c.members))
			})
			if at < 0 {
				break
			}
			next.members, done = append(next.members, waiting[at].members...), append(done, waiting[at].members...)
			waiting = slices.Delete(waiting, at, at+1)
		}
		if len(next.members) > 0 {
			pieces = append(pieces, next)
		}
	}
	return pieces
}

// absorbCheapPieces joins a vector loop to its serial neighbors, if it computes less than it costs to pass values to and from it.
func (p *partition) absorbCheapPieces() {
	for i, piece := range p.pieces {
		work, traffic := 0, 0
		for _, stmt := range p.nodes(piece.members) {
			work += arithmeticIn(stmt)
		}
		for _, v := range p.passed() {
			if slices.ContainsFunc(p.nodes(piece.members), func(stmt ast.Node) bool { return p.touches(stmt, v) }) {
				traffic++
			}
		}
		hasSerialNeighbor := i > 0 && p.pieces[i-1].serial || i+1 < len(p.pieces) && p.pieces[i+1].serial
		p.pieces[i].serial = piece.serial || work <= traffic && hasSerialNeighbor
	}
	for i := len(p.pieces) - 1; i > 0; i-- {
		if p.pieces[i].serial && p.pieces[i-1].serial {
			p.pieces[i-1].members = slices.Concat(p.pieces[i-1].members, p.pieces[i].members)
			p.pieces = slices.Delete(p.pieces, i, i+1)
		}
	}
}

// readsFromElsewhere reports whether a statement reads a variable that another loop assigns.
func (p *partition) readsFromElsewhere(statement int, v *variable) bool {
	writers, own := p.writersOf(v), p.pieceOf(statement)
	return len(writers) > 0 && own >= 0 && own != p.pieceOf(writers[0]) && p.touches(p.statements[statement], v)
}

// passed returns the variables that one loop assigns and another reads.
func (p *partition) passed() []*variable {
	return lists.Filter(p.variables, func(v *variable) bool {
		for i := range p.statements {
			if p.readsFromElsewhere(i, v) {
				return true
			}
		}
		return false
	})
}
