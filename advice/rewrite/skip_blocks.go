package rewrite

import (
	"fmt"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// skipQuietBlocks serves a loop that does nothing unless it meets a new minimum or maximum, which soon becomes rare.
// Vector code passes over the blocks that hold none, and the old loop runs on the others. No test or assignment
// changes, so ties, NaNs and signed zeros come out as before.
//
//	for (int i = 0; i < n; i++)   →   int start = 0;
//	  if (a[i] > best) {              while (n - start >= 192) {
//	    best = a[i];                    int end = start + 32;
//	    at = i;                         for (int i = start; i < end; i++)
//	  }                                   if (a[i] > best) { ... }
//	                                    start = end;
//	                                    for (; n - start >= 32; start += 32) {
//	                                      int found = 0;
//	                                      for (int i = start; i < start + 32; i++)
//	                                        found |= a[i] > best;
//	                                      if (found)
//	                                        break;
//	                                    }
//	                                  }
//	                                  for (int i = start; i < n; i++)
//	                                    if (a[i] > best) { ... }
type skipQuietBlocks struct{}

// rerunShare is about how much of a few thousand values in random order lies in blocks with a new extreme.
const rerunShare = 0.1

// fewestBlocks keeps a short loop as it was. Its k-th block holds a new extreme once in k times, so testing the first few only costs.
const fewestBlocks = 6

func (skipQuietBlocks) applies(_ *Site, p Problem) bool { return mayKeepRecord(p) }

func (skipQuietBlocks) apply(s *Site, _ Problem) []edit.Plan {
	w, ok := s.readSweep()
	if !ok || w.leavesEarly || len(w.further) > 0 || !w.boundStays() {
		return nil
	}
	temporaries, rest := w.setUp(w.body)
	branches, ok := branchesOf(lists.Map(rest, w.asBranch))
	sharesRareTest := func(branch *ast.If) bool {
		return slices.ContainsFunc(branches, func(other *ast.If) bool { return s.Func.Same(other.Cond, branch.Cond) && w.isRare(other) })
	}
	if !ok || !lists.All(branches, sharesRareTest) || !w.mayTestAhead(temporaries, branches) {
		return nil
	}
	start := s.unusedName(nil, "start", "from", "block")
	conditions := lists.Map(branches, func(branch *ast.If) ast.Node { return branch.Cond })
	test := s.anyOf(nil, slices.CompactFunc(conditions, s.Func.Same))
	end := s.unusedName([]string{start}, "end", "stop", "block_end")
	first, isNumber := literalValue(w.start)
	moved, assignment := w.from(start)
	oneBlock := s.LoopWith(append(slices.Clip(moved), edit.Replace(w.test.Span(), w.counter.Name+" < "+end))...)
	return lists.Map(w.blockSizes(), func(size int) edit.Plan {
		blocks := s.Braced("while ("+w.fits(start, fewestBlocks*size, !isNumber || first != 0)+")", "", edit.Lines(
			w.declare(end, fmt.Sprint(start, " + ", size)), assignment, oneBlock, edit.Code(start+" = "+end+";"),
			s.Comment("Skip the blocks that would change nothing."), w.skipBlocks(start, size, s.copies(temporaries), test, false),
		))
		step := edit.Step{Action: "skip the blocks that hold no new extreme", Shares: []float64{rerunShare, 1, 0}}
		return w.inPlaceOfLoop(step, edit.Lines(w.begin(start), blocks, assignment, s.LoopWith(moved...)), start)
	})
}

// asBranch reads `x = a > b ? value : x;` as an `if` that is in no tree. It returns any other statement as it is.
func (w sweep) asBranch(statement ast.Node) ast.Node {
	s := w.site
	target, value := assignmentIn(statement)
	choice, isChoice := ast.Unparen(value).(*ast.Conditional)
	if target == nil || !isChoice || w.variable(target.Var) == nil || !isUseOf(choice.Else, target.Var) || !s.Func.MacrosAreWhole(statement) {
		return statement
	}
	// On its way through the type of the choice, x must keep its value.
	own, given := s.typeOf(target), s.typeOf(choice.Then)
	keepsValue := own.float && given.float || own.isInteger() && given.isInteger()
	if !keepsValue || !isOrdering(ast.Outermost(ast.Unparen(choice.Cond))) {
		return statement
	}
	return &ast.If{Cond: choice.Cond, Then: statement}
}

// branchesOf reads statements that are all `if` or `else if`, and so do nothing where each condition fails.
func branchesOf(statements []ast.Node) (branches []*ast.If, ok bool) {
	for _, statement := range statements {
		for statement != nil {
			branch, isIf := soleStatement(statement).(*ast.If)
			if !isIf || !hasPlainCondition(branch) {
				return nil, false
			}
			branches, statement = append(branches, branch), branch.Else
		}
	}
	return branches, len(branches) > 0
}

// isRare reports whether a branch raises its own bar: it compares with something that it sets to a new value.
func (w sweep) isRare(branch *ast.If) bool {
	isSetAnew := func(read *operation) bool {
		return ast.Any(branch.Then, func(assign *ast.Assign) bool {
			store := w.storeOf(assign)
			isSame := store != nil && read.object.Known() && store.object.Equal(read.object) && !w.moves(withoutName(read.object))
			value := assign.Value
			if choice, ok := ast.Unparen(value).(*ast.Conditional); ok && choice.Cond == branch.Cond {
				value = choice.Then
			}
			return isSame && assign.Op == 0 && !w.site.isFixed(value, w.stmt) && len(ast.Find(value, read.object)) == 0
		})
	}
	return ast.Any(branch.Cond, func(test *ast.Binary) bool { return isOrdering(test.Op) && slices.ContainsFunc(w.in(test), isSetAnew) })
}

// withoutName returns what decides where an object lies, which for a plain variable is nothing.
func withoutName(object loop.Expr) loop.Expr {
	if object.Op == loop.OpName {
		return loop.Expr{}
	}
	return object
}

// mayTestAhead reports whether the conditions may be evaluated for the rest of a block after one that holds.
// They then see the state from before its branch. That must lead them to no other memory, and into no overflow.
func (w sweep) mayTestAhead(temporaries []ast.Node, branches []*ast.If) bool {
	var changes []*operation
	for _, branch := range branches {
		changes = append(changes, w.in(branch.Then)...)
	}
	isState := func(o *operation) bool { return !o.store && !o.isCall() && w.mayChange(o, changes) }
	// A store that only may overlap an element changes no address, unless that element is a pointer or an index.
	steers := func(o *operation) bool {
		return isState(o) && (o.variable != nil || o.class == names.Pointer || w.inSubscript(o) || !w.moves(o.object))
	}
	for _, statement := range temporaries {
		if slices.ContainsFunc(w.in(statement), steers) {
			return false
		}
	}
	afterState := false
	for _, branch := range branches {
		if !lists.All(w.in(branch.Cond), (*operation).onlyReads) || !w.site.Func.MacrosAreWhole(branch.Cond) {
			return false
		}
		for _, test := range simpleTests(branch.Cond) {
			if afterState && !w.readsNothingNew(test, branch, steers) {
				return false
			}
			if slices.ContainsFunc(w.in(test), steers) {
				if afterState = true; !w.keepsStateApart(test, steers) {
					return false
				}
			}
		}
	}
	return true
}

// simpleTests returns the operands of all `&&` and `||` in a condition, in their order.
func simpleTests(condition ast.Node) []ast.Node {
	if chain, ok := ast.Unparen(condition).(*ast.Binary); ok && (chain.Op == loop.OpAnd || chain.Op == loop.OpOr) {
		return append(simpleTests(chain.X), simpleTests(chain.Y)...)
	}
	return []ast.Node{ast.Unparen(condition)}
}

func (f *flow) inSubscript(o *operation) bool {
	return ast.Any(f.stmt, func(element *ast.Index) bool { return o.within(element.Subscript) })
}

// keepsStateApart reports a comparison with the state on one side and the iteration's data on the other.
// Floating-point variables may mix, since their arithmetic is defined for all values.
func (w sweep) keepsStateApart(test ast.Node, isState func(*operation) bool) bool {
	sides := []ast.Node{test}
	if comparison, ok := test.(*ast.Binary); ok && mirrored[comparison.Op] != 0 {
		sides = []ast.Node{comparison.X, comparison.Y}
	}
	return lists.All(sides, func(side ast.Node) bool {
		state := lists.Filter(w.in(side), isState)
		hasData := slices.ContainsFunc(w.in(side), func(o *operation) bool { return o.variable != nil && o.variable.assigned && !isState(o) })
		isFloating := lists.All(state, func(o *operation) bool { return o.float }) && !w.mayOverflow(side) && ast.First[*ast.Conditional](side) == nil
		return len(state) == 0 || !hasData || isFloating && !w.site.callsIn(side)
	})
}

// readsNothingNew reports whether a test that the state may guard reads only what each iteration reads anyway.
// After `at < 0 ||`, it may also read what the branch does, since one of the two runs.
func (w sweep) readsNothingNew(test ast.Node, branch *ast.If, isState func(*operation) bool) bool {
	isAlternative := slices.ContainsFunc(operandsOf(branch.Cond, loop.OpOr), func(n ast.Node) bool { return ast.Unparen(n) == test })
	isFirstBranch := ast.Enclosing[*ast.If](branch) == nil || !ast.Within(ast.Enclosing[*ast.If](branch), w.stmt)
	isReadAnyway := func(read *operation) bool {
		return slices.ContainsFunc(w.operations, func(o *operation) bool {
			isSure := o.alwaysRuns() || isAlternative && isFirstBranch && o.within(branch.Then) && ast.First[*ast.If](branch.Then) == nil
			return !o.store && isSure && o.object.Known() && o.object.Equal(read.object)
		})
	}
	return w.computesPlainly(test) && !w.mayOverflow(test) && lists.All(w.in(test), func(o *operation) bool {
		if o.isCall() {
			return isContainerAccess(o.in)
		}
		return o.variable != nil || isReadAnyway(o) || isState(o) && w.site.readableBeforeLoop(o.object)
	})
}
