package rewrite

import (
	"regexp"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/marks"
	"loopls/loop"
)

// hoistContainers reads once the size and the data pointer of the containers that the loop only subscripts.
// For all that the compiler knows, a store to an element changes them.
//
//	for (i = 0; i < in.size(); i++)   →   auto size = in.size();
//	  out[i] = in[i] > limit;             auto *out_data = out.data();
//	                                      auto *in_data = in.data();
//	                                      for (i = 0; i < size; i++)
//	                                        out_data[i] = in_data[i] > limit;
type hoistContainers struct{}

func (hoistContainers) applies(s *Site, p Problem) bool {
	return s.Command.CXX && (hoist{}.applies(s, p) || p.is(VectorCode, loop.Uncountable) || p.Goal == NoChecks)
}

func (hoistContainers) apply(s *Site, p Problem) []edit.Plan {
	if s.Stmt == nil || slices.ContainsFunc(s.code.effects, s.inInit) {
		return nil
	}
	// A subject that the function reads itself is no container's inner part. But a region reads the address of a shared container.
	if _, read := s.code.load(p.subject()); read && p.Goal == VectorCode && !s.subscriptedContainers().has(p.subject()) {
		return nil
	}
	var size edit.Plan
	if bound, ok := sizeBound(s.Stmt); ok && s.onlySubscripts(bound.Operands[0].Operands[0]) {
		step := s.localFor(bound, bound, s.freshName(p.Earlier, bound.Operands[0]))
		step.Local.Declaration = "auto " + step.Local.Name + " = " + bound.String() + ";"
		size = edit.Plan{s.withLeastPromise(step, bound)}
	}
	all := size
	for _, container := range s.subscriptedContainers() {
		if step, ok := s.dataOf(container, p.Earlier.With(all...)); ok {
			all = all.With(s.withLeastPromise(step, container))
		}
	}
	// Only a store of bytes may change a pointer, unless a flag says that types mean nothing.
	storesBytes := slices.ContainsFunc(s.code.stores, func(store access) bool { return store.indirect() && store.bits == 8 })
	if len(all) == len(size) {
		return []edit.Plan{size}
	}
	if storesBytes {
		return []edit.Plan{all, size}
	}
	return []edit.Plan{size, all}
}

// accessors are the library's functions that change nothing, and keep no reference.
var accessors = regexp.MustCompile(`^_ZNK?St(3__1|7__cxx11)?(6vector|12basic_string|4span|17basic_string_view|5array)I.*(ix|4size|6length|4data)(B\w+)?E[vmj]$`)

// callsOnlyAccessors reports whether the loop calls no function of the program that could change a container, or what is passed to it.
func (s *Site) callsOnlyAccessors() bool { return s.callsOnlyAccessorsIn(s.Stmt) }

func (s *Site) callsOnlyAccessorsIn(n ast.Node) bool {
	return lists.All(s.callsOf(n), func(c callSite) bool {
		isDefined := c.callee == "" || s.code.module.Function(c.callee) != nil
		return accessors.MatchString(c.callee) || choosers.MatchString(c.callee) || !isDefined && !slices.Contains(s.code.effects, c.at)
	})
}

// onlySubscripts reports whether the loop does nothing to a container but subscript it and ask for its size.
func (s *Site) onlySubscripts(container loop.Expr) bool {
	isRead := func(use ast.Node) bool {
		method, isMethod := ast.User(use).(*ast.Member)
		return isSubscripted(use) || isMethod && (method.Name == "size" || method.Name == "length")
	}
	// Another class's functions are trusted only where the loop calls none by name but that for the size.
	callsMore := ast.Any(s.Stmt, func(call *ast.Call) bool { return !callsOnlySize(call) })
	movesOn := slices.ContainsFunc(s.code.stores, func(store access) bool { return holds(container, store.object.Equal) })
	isDeclaredInside := ast.Any(s.Stmt, func(v *ast.Var) bool { return slices.Contains(namesIn(container), v.Name) })
	isHidden := s.Func.Hides(s.Stmt, root(container))
	return lists.All(ast.Find(s.Stmt, container), isRead) && (!callsMore || s.callsOnlyAccessors()) && !movesOn && !isDeclaredInside && !isHidden && !s.mayChange(container)
}

// subscriptedContainers returns those whose elements the loop reaches. In `rows[y][x]`, that is `rows[y]` if y stays.
func (s *Site) subscriptedContainers() exprSet {
	// Another instance may have a container without data().
	if s.Func.Template || !s.callsOnlyAccessors() {
		return nil
	}
	var found exprSet
	var covered []ast.Node
	for element := range ast.All[*ast.Index](s.Stmt.Body) {
		container := ast.Expr(element.X)
		calls := lists.Filter(s.callsOf(element.X), func(c callSite) bool { return marks.IsContiguousSubscript(c.callee) })
		// The calls of `a[y][x]` have one place, so each subscript must have one.
		subscripts := 1 + len(slices.Collect(ast.All[*ast.Index](element.X)))
		isCovered := slices.ContainsFunc(covered, func(outer ast.Node) bool { return ast.Within(element, outer) })
		if container.Known() && isPath(container) && len(calls) >= subscripts && !isCovered && s.onlySubscripts(container) && !s.testsPointer(container) {
			found, covered = found.with(container), append(covered, element.X)
		}
	}
	return found
}

// dataOf returns the step that subscripts a container's data pointer in its place. It asks for that only if the loop would have.
func (s *Site) dataOf(container loop.Expr, earlier edit.Plan) (edit.Step, bool) {
	method := loop.Select(loop.OpMember, container, "data")
	call := loop.Compose(loop.OpCall, method)
	name := s.unusedName(localNames(earlier), shortName(container)+"_data", lastName(root(container))+"_"+shortName(container)+"_data")
	step := s.localFor(call, call, name)
	for _, use := range lists.Filter(ast.Find(s.Stmt, container), isSubscripted) {
		step.Local.Uses = append(step.Local.Uses, use.Span())
	}
	value := call.String()
	if !s.readableBeforeLoop(container) {
		test, ok := s.entryTest()
		if !ok || !slices.ContainsFunc(ast.Find(s.Stmt.Body, container), func(use ast.Node) bool { return ast.AlwaysRuns(use, s.Stmt.Body) }) || s.HoldsDirective(s.Stmt) {
			return step, false
		}
		if test != "" {
			value = test + " ? " + value + " : nullptr"
		}
	}
	step.Local.Declaration = "auto *" + name + " = " + value + ";"
	return step, true
}

// withLeastPromise drops the promise where the loop stores only into the library's containers. No element of one is part of another.
func (s *Site) withLeastPromise(step edit.Step, hoisted loop.Expr) edit.Step {
	containers := s.subscriptedContainers()
	isHarmless := func(store access) bool {
		isElement := store.object.Op == loop.OpIndex && containers.has(unqualified(store.object.Operands[0]))
		return isElement || store.object.Op == loop.OpName && !store.byReference && !store.global && !store.escapes
	}
	if len(containers) > 0 && lists.All(s.code.stores, isHarmless) && s.hasPrivateSubscripts(hoisted) {
		step.Promise = ""
	}
	return step
}

// hasPrivateSubscripts reports false for `rows[y]` if y is a reference, a member or a global, which may be an element that is written.
func (s *Site) hasPrivateSubscripts(path loop.Expr) bool {
	isPrivate := func(name string) bool {
		v := s.Func.Visible(name, s.Stmt.Body.Span().Start)
		return s.isPrivate(v) && !v.Derived
	}
	return !holds(path, func(part loop.Expr) bool {
		return part.Op == loop.OpIndex && !lists.All(namesIn(part.Operands[1]), isPrivate)
	})
}

// sizeBound returns the call in a test such as `i < c.size()`.
func sizeBound(stmt *ast.Loop) (call loop.Expr, ok bool) {
	test, ok := stmt.Cond.(*ast.Binary)
	if !ok || test.Op != loop.OpLess && test.Op != loop.OpLessOrEqual && test.Op != loop.OpNotEqual {
		return call, false
	}
	if call = ast.Expr(test.Y); call.Op != loop.OpCall || len(call.Operands) != 1 {
		return call, false
	}
	method := call.Operands[0]
	return call, isField(method) && isPath(method) && (method.Text == "size" || method.Text == "length")
}
