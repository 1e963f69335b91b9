package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// localAccumulator keeps in a local what the loop updates at one place in memory, and stores it once.
//
//	for (i = 0; i < n; i++)   →   if (0 < n) {
//	  s->sum += a[i];               int sum = s->sum;
//	                                for (i = 0; i < n; i++)
//	                                  sum += a[i];
//	                                s->sum = sum;
//	                              }
type localAccumulator struct{}

func (localAccumulator) applies(_ *Site, p Problem) bool {
	return p.has(loop.KeptInMemory) || p.is(VectorCode, loop.Recurrence, loop.MayAlias, loop.Dependence)
}

// An accumulator is an object in memory that the loop reads and writes, always at the same place.
type accumulator struct {
	store *operation
	uses  []ast.Node
	own   []*operation // Its loads and stores.
}

func (localAccumulator) apply(s *Site, _ Problem) []edit.Plan {
	f, ok := s.plainFlow()
	if !ok || len(s.Pragmas) > 0 || !s.MayCopy(s.Stmt) {
		return nil
	}
	skipsStore := slices.ContainsFunc(s.leaves(s.Stmt), func(jump string) bool { return jump != "break" && jump != "continue" })
	accumulators := f.accumulators()
	if skipsStore || len(accumulators) == 0 || slices.ContainsFunc(f.operations, func(o *operation) bool { return o.opaque }) {
		return nil
	}
	var vouched promise
	dependences, ok := f.dependences()
	if !ok || !vouched.keeps(dependences, func(d dependence) bool { return leavesAlone(accumulators, d) }) {
		return nil
	}
	var loads, stores []edit.Code
	var edits []edit.Edit
	var taken, subjects, unsure []string
	needsEntry := false
	for _, a := range accumulators {
		object, name := s.Source(a.uses[0]), s.unusedName(taken, a.wishes()...)
		taken, subjects = append(taken, name), append(subjects, edit.Quote(object))
		loads = append(loads, edit.Code(a.store.typeName+name+" = "+object+";"))
		stores = append(stores, edit.Code(object+" = "+name+";"))
		for _, use := range a.uses {
			edits = append(edits, edit.Replace(withParentheses(use).Span(), name))
		}
		if s.justAssigned(a.uses[0]) {
			continue
		}
		if needsEntry = true; !f.storesAtOnce(a) {
			unsure = append(unsure, edit.Quote(object))
		}
	}
	code := edit.Lines(edit.Lines(loads...), s.LoopWith(edits...), edit.Lines(stores...))
	if needsEntry {
		// The test skips the loop's first clause too, so nothing may read what that assigns.
		switch test, ok := s.entryTest(); {
		case !ok || f.startLivesOn():
			unsure = subjects
		case test != "":
			code, taken = s.Braced("if ("+test+")", "", code), nil
		}
	}
	promises := lists.Filter([]string{vouched.String()}, func(p string) bool { return p != "" })
	if len(unsure) > 0 {
		promises = append(promises, edit.Enumerate(unsure, "and")+" must be writable, and unused by other threads, even if the loop stores nothing")
	}
	locals := "a local"
	if len(subjects) > 1 {
		locals = "locals"
	}
	action := "keep " + edit.Enumerate(subjects, "and") + " in " + locals + " while the loop runs"
	return just(f.inPlaceOfLoop(edit.Step{Action: action, Promise: strings.Join(promises, "; "), Shares: []float64{1}}, code, taken...)...)
}

// withParentheses returns `(*count)` for `*count`, since a name needs none.
func withParentheses(n ast.Node) ast.Node {
	if paren, ok := n.Parent().(*ast.Paren); ok {
		return paren
	}
	return n
}

func (f *flow) accumulators() (found []accumulator) {
	for change := range ast.All[ast.Node](f.stmt.Body) {
		target := ast.Target(change)
		if target == nil || slices.ContainsFunc(found, func(a accumulator) bool { return slices.Contains(a.uses, target) }) {
			continue
		}
		if a, ok := f.readAccumulator(change); ok {
			found = append(found, a)
		}
	}
	return found
}

func (f *flow) readAccumulator(change ast.Node) (a accumulator, ok bool) {
	s, target := f.site, ast.Target(change)
	written := ast.Expr(target)
	stores := lists.Filter(f.in(change), func(o *operation) bool { return o.store })
	if len(stores) == 0 || !written.Known() || !ast.IsPure(target) {
		return a, false
	}
	a.store, a.uses = stores[len(stores)-1], ast.Find(f.stmt, written)
	if !a.store.inMemory() || a.store.typeName == "" || a.store.cType().bits == 0 || !a.store.object.Known() || f.moves(a.store.object) {
		return a, false
	}
	a.own = lists.Filter(f.operations, func(o *operation) bool { return o.inMemory() && o.object.Equal(a.store.object) })
	isRead := slices.ContainsFunc(a.own, func(o *operation) bool { return !o.store })
	// Each name must mean before the loop what it means in it.
	isDeclaredInside := func(name *ast.Ident) bool { return name.Var != nil && ast.Within(name.Var, f.stmt) }
	isPlainUse := func(use ast.Node) bool {
		return ast.Within(use, f.stmt.Body) && !ast.IsAddressed(use) && !ast.Any(use, isDeclaredInside) && ast.Enclosing[*ast.Lambda](use) == ast.Enclosing[*ast.Lambda](f.stmt)
	}
	startChanges := slices.ContainsFunc(s.accessesIn(f.stmt.Init), func(first access) bool {
		return first.object.Equal(a.store.object) || first.store && (first.indirect() || first.global || holds(a.store.object, first.object.Equal))
	})
	if !isRead || !lists.All(a.uses, isPlainUse) || startChanges || f.stmt.Init != nil && s.callsIn(f.stmt.Init) && !callsOnlySize(f.stmt.Init) {
		return a, false
	}
	return a, !s.Func.Hides(f.stmt, root(written)) && !s.testsPointer(written) && lists.All(a.own, a.isSpelled) && f.isReachedByData(a)
}

// isSpelled reports whether a load or store comes from one of the uses, and so goes when they do.
func (a accumulator) isSpelled(o *operation) bool {
	return slices.ContainsFunc(a.uses, func(use ast.Node) bool {
		if call := macroCallAround(use); call != nil {
			return o.within(call)
		}
		assign, isAssign := ast.User(use).(*ast.Assign)
		atOperator := ast.IsWritten(use) && o.within(ast.User(use)) && (!isAssign || !o.within(assign.Value))
		return atOperator || o.within(use)
	})
}

// isReachedByData reports whether some use is under no test but of elements. Any other may be what keeps it within an array.
func (f *flow) isReachedByData(a accumulator) bool {
	if a.store.object.Op == loop.OpName || slices.ContainsFunc(a.own, (*operation).alwaysRuns) {
		return true
	}
	return !ast.Any(f.stmt.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.If:
			return !f.testsOnlyData(n.Cond)
		case *ast.Conditional:
			return !f.testsOnlyData(n.Cond)
		case *ast.Switch:
			return true
		}
		return false
	})
}

// leavesAlone reports whether a dependence involves neither an accumulator nor the way to one, or only a single accumulator.
func leavesAlone(accumulators []accumulator, d dependence) bool {
	return lists.All(accumulators, func(a accumulator) bool {
		isOwn := func(o *operation) bool { return slices.Contains(a.own, o) }
		isOnTheWay := func(o *operation) bool { return slices.ContainsFunc(a.uses, o.within) }
		return isOwn(d.from) && isOwn(d.to) || !isOwn(d.from) && !isOwn(d.to) && !isOnTheWay(d.from) && !isOnTheWay(d.to)
	})
}

// storesAtOnce reports whether the body writes an accumulator whenever it starts.
func (f *flow) storesAtOnce(a accumulator) bool {
	return slices.ContainsFunc(a.own, func(o *operation) bool { return o.store && o.alwaysRuns() }) && !f.leavesEarly
}

// justAssigned reports whether the statement before the loop writes an object, which is then known to be writable.
func (s *Site) justAssigned(object ast.Node) bool {
	siblings := s.Stmt.Parent().Children()
	i := slices.Index(siblings, ast.Node(s.Stmt))
	if _, inBlock := s.Stmt.Parent().(*ast.Block); !inBlock || i == 0 {
		return false
	}
	before, ok := siblings[i-1].(*ast.ExprStmt)
	return ok && ast.Target(before.X) != nil && s.Func.Same(ast.Target(before.X), object)
}

// startLivesOn reports whether later code may read a variable that the loop's first clause assigns.
func (f *flow) startLivesOn() bool {
	starts, _ := startValues(f.stmt)
	for v := range starts {
		if f.site.livesOn(v, f.stmt) {
			return true
		}
	}
	return false
}

// wishes are names for the local: that of the field, or one for what is done to it.
func (a accumulator) wishes() []string {
	object := a.store.object
	name := lastName(root(unqualified(object)))
	wishes := []string{name + "_value", "local_" + name}
	if assign, ok := ast.User(a.uses[0]).(*ast.Assign); ok && assign.Op == loop.OpAdd {
		wishes = append([]string{"sum", "total"}, wishes...)
	}
	if isField(object) {
		wishes = append([]string{lastName(object.Text)}, wishes...)
	}
	return wishes
}
