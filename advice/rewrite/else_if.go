package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// dropElse makes a minimum and a maximum two reductions. Once lo <= hi, no value is both below lo and above hi.
//
//	if (a[i] < lo) lo = a[i];        →   if (a[i] < lo) lo = a[i];
//	else if (a[i] > hi) hi = a[i];       if (a[i] > hi) hi = a[i];
//
// Where the two may start the other way round, as INT_MAX and INT_MIN do, the old body runs until they are in order.
type dropElse struct{}

func (dropElse) applies(_ *Site, p Problem) bool { return mayKeepRecord(p) }

func (dropElse) apply(s *Site, _ Problem) []edit.Plan {
	f, ok := s.plainFlow()
	if !ok {
		return nil
	}
	for branch := range ast.All[*ast.If](s.Stmt.Body) {
		first, isRecord := f.readRecord(branch, nil)
		second, hasElse := f.readRecord(soleStatement(branch.Else), nil)
		if !isRecord || !hasElse || second.branch.Else != nil || !f.excludeEachOther(first, second) {
			continue
		}
		low, high := first, second
		if first.keepsMaximum() {
			low, high = second, first
		}
		step := edit.Step{Action: "test for the minimum and the maximum apart", Edits: s.withoutElse(first, second), Nest: s.Stmt.Span(), Shares: []float64{1}}
		if s.startAlike(low.best, high.best) {
			return just(step)
		}
		return just(s.afterOrdering(s.Source(low.best)+" > "+s.Source(high.best), step)...)
	}
	return nil
}

// excludeEachOther reports whether two records keep the two extremes of one value, and cannot both fire while those are in order.
func (f *flow) excludeEachOther(first, second record) bool {
	s := f.site
	own := s.typeOf(first.best)
	// With `<=` and `>=` both would fire for a value that equals both, which only a plain integer does not show.
	tieShows := !first.isStrict() && !second.isStrict() && (own.float || len(second.notes) > 0)
	if first.keepsMaximum() == second.keepsMaximum() || tieShows || !s.Func.Same(first.value, second.value) || own != s.typeOf(second.best) {
		return false
	}
	// Nothing else may put the two out of order, and the first branch must leave the second test as it was.
	return !f.mayChangeAny(f.in(second.test), f.in(first.branch.Then)) && lists.All([]record{first, second}, func(r record) bool {
		update := f.storeOf(r.update)
		isOnlyStore := lists.All(f.operations, func(o *operation) bool { return o == update || !o.store || o.variable != update.variable })
		isFromOutside := update.variable.declaration != nil && !ast.Within(update.variable.declaration, f.stmt)
		return isOnlyStore && isFromOutside && !s.assigns(s.Stmt.Init, update.object) && f.keepsValue(r) && !f.mayChangeAny(f.in(r.value), f.in(r.branch.Then))
	})
}

func (f *flow) mayChangeAny(reads, by []*operation) bool {
	return slices.ContainsFunc(reads, func(read *operation) bool { return f.mayChange(read, by) })
}

// withoutElse returns the edits that make the second test a statement of its own.
func (s *Site) withoutElse(first, second record) []edit.Edit {
	firstEnd, secondSpan := s.OwnSpan(first.branch.Then).End, s.OwnSpan(second.branch)
	return s.Instead(first.branch, edit.Lines(
		s.CopySpan(frontend.Span{Start: first.branch.Span().Start, End: firstEnd}),
		s.CommentsIn(frontend.Span{Start: firstEnd, End: secondSpan.Start}),
		s.CopySpan(secondSpan),
		s.CommentsIn(frontend.Span{Start: secondSpan.End, End: s.OwnSpan(first.branch).End}),
	))
}

// startAlike reports whether the statements just before the loop give two variables one value, or constants in order.
func (s *Site) startAlike(low, high ast.Node) bool {
	lo, hi := ast.Unparen(low).(*ast.Ident).Var, ast.Unparen(high).(*ast.Ident).Var
	values := map[*ast.Var]ast.Node{}
	for _, statement := range s.quietlyBefore(lo, hi) {
		for n := range ast.All[ast.Node](statement) {
			switch n := n.(type) {
			case *ast.Var:
				if n == lo || n == hi {
					values[n] = resolved(n.Value, values)
				}
			case *ast.Assign:
				values[ast.Unparen(n.Target).(*ast.Ident).Var] = resolved(n.Value, values)
			}
		}
	}
	if values[lo] == nil || values[hi] == nil {
		return false
	}
	a, aIsNumber := literalValue(values[lo])
	b, bIsNumber := literalValue(values[hi])
	const fitsAnyType = 127
	if aIsNumber && bIsNumber && 0 <= a && a <= b && b <= fitsAnyType {
		return true
	}
	usesEither := func(n ast.Node) bool { return s.uses(n, lo) || s.uses(n, hi) }
	return values[lo] == values[hi] || s.Func.Same(values[lo], values[hi]) && !usesEither(values[lo])
}

// resolved follows `lo = hi = a[0]` and `hi = lo` to the value.
func resolved(value ast.Node, values map[*ast.Var]ast.Node) ast.Node {
	switch value := ast.Unparen(value).(type) {
	case *ast.Assign:
		return resolved(value.Value, values)
	case *ast.Ident:
		if earlier := values[value.Var]; earlier != nil {
			return earlier
		}
	}
	return value
}

// quietlyBefore returns the statements before the loop that only declare variables or assign to the given ones.
func (s *Site) quietlyBefore(variables ...*ast.Var) []ast.Node {
	block, ok := s.Stmt.Parent().(*ast.Block)
	if !ok {
		return nil
	}
	isQuiet := func(statement ast.Node) bool {
		_, isDeclaration := statement.(*ast.Decl)
		simple, isSimple := statement.(*ast.ExprStmt)
		assignsOthers := ast.Any(statement, func(n ast.Node) bool {
			assign, isAssign := n.(*ast.Assign)
			isOwn := isAssign && assign.Op == 0 && ast.AlwaysRuns(n, statement) && slices.ContainsFunc(variables, func(v *ast.Var) bool { return isUseOf(assign.Target, v) })
			return ast.Target(n) != nil && !isOwn
		})
		hidesEffect := slices.ContainsFunc(s.accessesIn(statement), func(a access) bool { return a.volatile }) ||
			ast.Any(statement, func(name *ast.Ident) bool { return name.Macro && !s.inMacroOnly(name) })
		calls := ast.First[*ast.Call](statement) != nil && !callsOnlySize(statement)
		return (isDeclaration || isSimple && simple.X != nil) && !assignsOthers && !hidesEffect && !calls && !statement.Broken()
	}
	statements := block.Children()
	end := slices.Index(statements, ast.Node(s.Stmt))
	start := end
	for start > 0 && isQuiet(statements[start-1]) {
		if len(s.File.Directives(frontend.Span{Start: statements[start-1].Span().Start, End: s.Start})) > 0 {
			break
		}
		start--
	}
	return statements[start:end]
}

// afterOrdering runs the old body while a condition holds, and then the loop with the edits of a step.
func (s *Site) afterOrdering(outOfOrder string, step edit.Step) edit.Plan {
	w, ok := s.readSweep()
	if !ok || len(s.leaves(s.Stmt)) > 0 || len(w.further) > 0 || s.Stmt.Kind != frontend.For || s.Func.Hides(s.Stmt.Body, w.counter.Name) {
		return nil
	}
	start := s.unusedName(nil, "start", "from")
	renamed := edit.SubstituteAll(s.Stmt, w.counter, start, loop.OpName)
	head := "for (; " + w.testAt(start) + " && " + outOfOrder + "; " + s.Edited(w.step.Span(), renamed...) + ")"
	moved, assignment := w.from(start)
	first := s.Braced(head, "", s.CopyBody(s.Stmt.Body, renamed...))
	step.Shares = []float64{0, 1}
	return w.inPlaceOfLoop(step, edit.Lines(w.begin(start), first, assignment, s.LoopWith(append(moved, step.Edits...)...)), start)
}
