package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// This file serves the rewrites that run a loop's statements in another order.

// movableFlow is flowOf for a loop whose statements may change places: control goes straight through them,
// nothing in them is volatile or atomic, and each name means one thing wherever it is put.
func (s *Site) movableFlow(l *ast.Loop) (*flow, bool) {
	if !s.MayCopy(l) || len(s.leaves(l)) > 0 || !s.namesAreUnique(l) || s.Func.Mentions("errno") {
		return nil, false
	}
	f, ok := s.flowOf(l)
	if !ok || f.leavesEarly || ast.First[*ast.Lambda](l) != nil || ast.Any(l, f.endsEarlier) {
		return nil, false
	}
	return f, !slices.ContainsFunc(f.operations, func(o *operation) bool { return o.opaque && !o.callee.Known() })
}

// endsEarlier reports a loop without braces whose last statement is a macro for several, of which it repeats only the first.
func (f *flow) endsEarlier(l *ast.Loop) bool {
	if _, isBlock := l.Body.(*ast.Block); isBlock {
		return false
	}
	file := f.site.File
	isOutside := func(in *ir.Instruction) bool {
		acts := in.Op == "store" && in.Pointer() != marks.CleanupSlot || in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm.lifetime.")
		inText := in.Location != nil && in.Location.File == f.site.Loop.File && l.Body.Span().Contains(file.Offset(in.Location.Position))
		return acts && inText && f.loweredAround(in, l) == nil
	}
	return slices.ContainsFunc(f.instances, func(i instance) bool {
		return slices.ContainsFunc(i.Blocks, func(b *ir.Block) bool { return slices.ContainsFunc(b.Instructions, isOutside) })
	})
}

// isHinted reports a pragma on a loop or in it, or one further out that takes the loop in. It would end up on other code.
func (s *Site) isHinted(l *ast.Loop) bool {
	for around := ast.Enclosing[*ast.Loop](l); around != nil; around = ast.Enclosing[*ast.Loop](around) {
		if slices.ContainsFunc(s.File.PragmasOn(around.Span().Start), frontend.Pragma.Collapses) {
			return true
		}
	}
	return ast.Any(l, func(inner *ast.Loop) bool {
		_, followsMacro := s.File.MacroBefore(inner.Span().Start)
		return followsMacro || len(s.File.PragmasOn(inner.Span().Start)) > 0
	})
}

// namesAreUnique reports whether no name that a loop declares hides another which the loop uses.
func (s *Site) namesAreUnique(l *ast.Loop) bool {
	return !ast.Any(l, func(v *ast.Var) bool {
		usedOtherwise := ast.Any(l, func(use *ast.Ident) bool { return use.Name == v.Name && (use.Var == nil || !ast.Within(use.Var, l)) })
		hidden := ast.Any(l, func(other *ast.Var) bool {
			return other != v && other.Name == v.Name && v.Scope.Contains(other.NameSpan.Start)
		})
		inMacroElsewhere := ast.Any(l, func(use *ast.Ident) bool {
			return use.Macro && !v.Scope.Contains(use.Span().Start) && s.Func.Hides(use, v.Name)
		})
		return usedOtherwise || hidden || inMacroElsewhere
	})
}

// touches reports whether a node declares, reads or assigns a variable.
func (f *flow) touches(n ast.Node, v *variable) bool {
	named := v.declaration != nil && (ast.Within(v.declaration, n) || f.site.uses(n, v.declaration))
	return named || slices.ContainsFunc(f.in(n), func(o *operation) bool { return o.variable == v })
}

// assignments returns the operations that assign a variable.
func (f *flow) assignments(v *variable) []*operation {
	return lists.Filter(f.operations, func(o *operation) bool { return o.variable == v && o.store })
}

// assigns reports whether a node assigns a variable.
func (f *flow) assigns(n ast.Node, v *variable) bool {
	return slices.ContainsFunc(f.assignments(v), func(o *operation) bool { return o.within(n) })
}

// declaredBy returns the names that a statement declares for the statements after it.
func declaredBy(stmt ast.Node) []*ast.Var {
	if d, ok := stmt.(*ast.Decl); ok {
		return d.Vars
	}
	return nil
}

// plainAssignment returns the statement `a = b;` as an assignment, or nil.
func plainAssignment(stmt ast.Node) *ast.Assign {
	if expression, ok := stmt.(*ast.ExprStmt); ok {
		if assign, ok := expression.X.(*ast.Assign); ok && assign.Op == 0 {
			return assign
		}
	}
	return nil
}

// definitions are statements such as `row = image + y * width;`, in their order. Each gives its variables their only value,
// from counters and from what the loop leaves alone, and costs next to nothing. So each new loop that needs one repeats it.
type definitions []ast.Node

// definitionsAmong finds those of some statements. They may read the counters, and memory that at most an overlap changes.
func (f *flow) definitionsAmong(statements []ast.Node, counters []*variable, dependences []dependence) definitions {
	var found definitions
	known := slices.Clone(counters)
	for _, stmt := range statements {
		defined := lists.Filter(f.variables, func(v *variable) bool { return f.assigns(stmt, v) })
		isOnlyValue := func(v *variable) bool {
			once := lists.All(f.assignments(v), func(o *operation) bool { return o.within(stmt) && o.alwaysRuns() })
			return once && v.declaration != nil && !v.carried && !v.liveAfter
		}
		isRepeatable := func(o *operation) bool {
			if v := o.variable; v != nil {
				return !v.assigned || slices.Contains(known, v) || slices.Contains(defined, v)
			}
			changed := func(d dependence) bool { return !d.ifOverlapping && (d.from == o || d.to == o) }
			return !o.isCall() && !o.store && !slices.ContainsFunc(dependences, changed)
		}
		declared := lists.Map(declaredBy(stmt), f.variable)
		isPlain := plainAssignment(stmt) != nil || len(declared) > 0 && lists.All(declared, func(v *variable) bool { return slices.Contains(defined, v) })
		computesFloats := arithmeticIn(stmt) > 0 && slices.ContainsFunc(f.in(stmt), func(o *operation) bool { return o.float })
		usesOwnObject := ast.Any(stmt, func(name *ast.Ident) bool {
			return name.Var != nil && ast.Within(name.Var, f.stmt) && f.variable(name.Var) == nil
		})
		if isPlain && !computesFloats && !usesOwnObject && len(defined) > 0 && lists.All(defined, isOnlyValue) && lists.All(f.in(stmt), isRepeatable) {
			found, known = append(found, stmt), append(known, defined...)
		}
	}
	return found
}

// neededBy returns the definitions that some code uses, directly or through others.
func (f *flow) neededBy(all definitions, code ...ast.Node) definitions {
	var needed definitions
	for _, definition := range slices.Backward(all) {
		isUsed := func(v *variable) bool {
			uses := func(n ast.Node) bool { return f.touches(n, v) }
			return f.assigns(definition, v) && (slices.ContainsFunc(code, uses) || slices.ContainsFunc(needed, uses))
		}
		if slices.ContainsFunc(f.variables, isUsed) {
			needed = slices.Insert(needed, 0, definition)
		}
	}
	return needed
}

// anyHolds reports whether an operation belongs to one of the nodes.
func anyHolds(nodes []ast.Node, o *operation) bool { return slices.ContainsFunc(nodes, o.within) }

// arithmeticCosts are in additions. A vector gains most on a division.
var arithmeticCosts = map[loop.Op]int{loop.OpAdd: 1, loop.OpSubtract: 1, loop.OpMultiply: 1, loop.OpDivide: 4}

// arithmeticIn roughly counts the instructions of a statement, apart from those for its addresses.
func arithmeticIn(n ast.Node) int {
	count := 0
	switch n := n.(type) {
	case *ast.Index:
		return 0
	case *ast.Assign:
		count = arithmeticCosts[n.Op]
	case *ast.Binary:
		count = max(arithmeticCosts[n.Op], 1)
	case *ast.Call, *ast.Conditional, *ast.If:
		count = 2
	}
	for _, child := range n.Children() {
		count += arithmeticIn(child)
	}
	return count
}

// copyAll returns statements in the order of the source, with edits made.
func (s *Site) copyAll(statements []ast.Node, edits []edit.Edit) edit.Code {
	inOrder := slices.SortedFunc(slices.Values(statements), func(a, b ast.Node) int { return a.Span().Start - b.Span().Start })
	return edit.Lines(lists.Map(inOrder, func(stmt ast.Node) edit.Code { return s.Copy(stmt, edits...) })...)
}

// newLoop writes a loop in the style of the site's own. A macro that stands as a statement may be several, so it gets braces.
func (f *flow) newLoop(head, comment string, body edit.Code) edit.Code {
	startsWithMacro := ast.Any(f.stmt, func(stmt *ast.ExprStmt) bool {
		first := ast.First[*ast.Ident](stmt)
		return first != nil && first.Macro
	})
	if startsWithMacro {
		return f.site.Braced(head, comment, body)
	}
	return f.site.Headed(head, comment, body)
}

// joinPromises leaves out the empty ones.
func joinPromises(promises ...string) string {
	return strings.Join(lists.Filter(promises, func(p string) bool { return p != "" }), "; ")
}
