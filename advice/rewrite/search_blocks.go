package rewrite

import (
	"slices"
	"strconv"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// searchInBlocks tests whole blocks with no way out, and lets the old loop go on from the first that holds a match.
// So it reads up to a block beyond the match, but never beyond the bound.
//
//	for (int i = 0; i < n; i++)   →   int start = 0;
//	  if (a[i] == x)                  for (; n - start >= 32; start += 32) {
//	    return i;                       int found = 0;
//	                                    for (int i = start; i < start + 32; i++)
//	                                      found |= a[i] == x;
//	                                    if (found)
//	                                      break;
//	                                  }
//	                                  for (int i = start; i < n; i++)
//	                                    if (a[i] == x)
//	                                      return i;
type searchInBlocks struct{}

func (searchInBlocks) applies(_ *Site, p Problem) bool {
	return p.is(VectorCode, loop.EarlyExit, loop.Uncountable, loop.ControlFlow)
}

func (searchInBlocks) apply(s *Site, _ Problem) []edit.Plan {
	w, ok := s.readSweep()
	if !ok {
		return nil
	}
	temporaries, rest := w.setUp(w.body)
	conditions, ok := exitConditions(rest)
	tests := slices.Concat(w.further, conditions)
	// A test in the header may be what guards a temporary.
	if len(w.further) > 0 && len(temporaries) > 0 {
		return nil
	}
	if !ok || len(tests) == 0 || !lists.All(tests, s.Func.MacrosAreWhole) || !lists.All(w.in(w.test.Y), (*operation).onlyReads) {
		return nil
	}
	promise, ok := w.promiseToReadAhead(temporaries, tests)
	if !ok {
		return nil
	}
	start := s.unusedName(nil, "start", "from", "block")
	first, isNumber := literalValue(w.start)
	moved, assignment := w.from(start)
	return lists.Map(w.blockSizes(), func(size int) edit.Plan {
		skip := w.skipBlocks(start, size, s.copies(temporaries), s.anyOf(w.further, conditions), !isNumber || first != 0)
		code := edit.Lines(w.begin(start), s.Comment("Skip the blocks that hold no match."), skip, assignment, s.LoopWith(moved...))
		return w.inPlaceOfLoop(edit.Step{Action: "search in blocks of " + strconv.Itoa(size), Promise: promise, Shares: []float64{1, 0}}, code, start)
	})
}

// exitConditions reads statements of the form `if (condition) { ...; break; }`. It reports false if there is any other.
func exitConditions(statements []ast.Node) (conditions []ast.Node, ok bool) {
	for _, statement := range statements {
		for statement != nil {
			branch, isIf := statement.(*ast.If)
			if !isIf || !hasPlainCondition(branch) || !endsInExit(branch.Then) {
				return nil, false
			}
			conditions, statement = append(conditions, branch.Cond), branch.Else
		}
	}
	return conditions, true
}

// hasPlainCondition rules out C++'s `if (int x = f(); x > 0)`.
func hasPlainCondition(branch *ast.If) bool {
	_, declares := branch.Cond.(*ast.Decl)
	return branch.Cond != nil && branch.Then != nil && !declares && (len(branch.Children()) == 0 || branch.Children()[0] == branch.Cond)
}

func endsInExit(branch ast.Node) bool {
	statements := ast.Statements(branch)
	if len(statements) == 0 || ast.Any(branch, func(jump *ast.Jump) bool { return jump.Keyword == "continue" }) {
		return false
	}
	_, isJump := statements[len(statements)-1].(*ast.Jump)
	return isJump
}
