package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// ompSIMD overrules the vectorizer for one loop, in a spelling that every compiler reads. The pragma vouches
// for all that the loop does, so each variable that outlives an iteration must be the counter or a plain sum.
//
//	for (int i = 0; i < n; i++)   →   #pragma omp simd reduction(+:sum)
//	  sum += a[i];                    for (int i = 0; i < n; i++) ...
type ompSIMD struct{}

func (ompSIMD) applies(s *Site, p Problem) bool {
	heldBack := p.is(VectorCode, loop.NotProfitable) || p.has(loop.NoOverlapCheck) || keepsSumOrder(p)
	return s.Can.forcesBySIMD && heldBack && p.Earlier == nil
}

func (ompSIMD) apply(s *Site, _ Problem) []edit.Plan { return []edit.Plan{s.SIMD("")} }

// SIMD returns the plan that puts `omp simd` on the loop, with more clauses if they are not "". It is nil where that is not safe.
func (s *Site) SIMD(clauses string) edit.Plan {
	written, independent := s.writesOnlyAtCounter()
	if !independent || s.Loop.HasProvenDependence() || len(s.Pragmas) > 0 || !s.hasPlainHeader() {
		return nil
	}
	reductions, reorders, ok := s.reductions()
	if !ok {
		return nil
	}
	step := edit.AddPragma(strings.TrimSpace(strings.Join(append([]string{"omp simd"}, append(reductions, clauses)...), " ")))
	var promises []string
	if len(written) > 0 && len(s.code.arrays()) > 1 {
		promises = append(promises, apartPromise(written))
	}
	if reorders {
		promises, step.Rounds = append(promises, ReorderPromise), true
	}
	step.Promise = strings.Join(promises, "; ")
	switch {
	case s.Command.Summary.OpenMPSIMD:
		return edit.Plan{step}
	case slices.ContainsFunc(s.File.Pragmas, assumesSafety):
		// The flag would wake those too.
		return edit.Plan{step, withOpenMPSIMD}
	}
	return edit.Plan{step, edit.AddFlags("", withOpenMPSIMD.Flags...)}
}

func assumesSafety(p frontend.Pragma) bool {
	return slices.ContainsFunc(p.Options, frontend.Option.AssumesSafety)
}

// hasPlainHeader reports whether OpenMP's reading of the header is C's: it takes the bound
// and the step once, and leaves the counter without a value if the body never runs.
func (s *Site) hasPlainHeader() bool {
	c, ok := s.counterNamed(s.advanced())
	if !ok || s.Stmt.Init == nil || s.assignments(c.object) != 1 || c.global || c.bits < intBits || !s.testsInCounterType() {
		return false
	}
	for name := range ast.All[*ast.Ident](s.Stmt.Cond) {
		if name.Var != c.variable && s.assignments(ast.Expr(name)) > 0 {
			return false
		}
	}
	return lists.All(c.variable.Uses, func(use *ast.Ident) bool { return ast.Within(use, s.Stmt) || s.inLoopThatSets(use) })
}

// inLoopThatSets reports whether a use of a variable lies in another loop, whose header starts by setting it without reading it.
func (s *Site) inLoopThatSets(use *ast.Ident) bool {
	return ast.Any(s.Func.Block, func(other *ast.Loop) bool {
		if other.Init == nil || !ast.Within(use, other) || ast.Within(s.Stmt, other) {
			return false
		}
		first := ast.First[*ast.Assign](other.Init)
		name := ast.Expr(use)
		return first != nil && first.Op == 0 && ast.Expr(first.Target).Equal(name) && len(ast.Find(first.Value, name)) == 0
	})
}

var reductionOperators = map[loop.Op]string{loop.OpAdd: "+", loop.OpSubtract: "+", loop.OpMultiply: "*"}

// reductions returns a clause for each variable from outside that the body changes. ok is false if one is no sum or product.
func (s *Site) reductions() (clauses []string, reorders, ok bool) {
	for _, store := range s.code.stores {
		if store.indirect() || s.inInit(store.at) || store.object.Equal(s.advanced()) {
			continue
		}
		uses := lists.Filter(slices.Collect(ast.All[*ast.Ident](s.Stmt)), func(use *ast.Ident) bool { return ast.Expr(use).Equal(store.object) })
		if len(uses) == 0 || slices.ContainsFunc(uses, func(use *ast.Ident) bool { return use.Var == nil || use.Var != uses[0].Var }) {
			return nil, false, false
		}
		if ast.Within(uses[0].Var, s.Stmt.Body) {
			continue
		}
		operators := lists.Distinct(lists.Map(uses, reductionOperator))
		// The IR reads it more often than the text shows where a macro does.
		inMacro := len(accessesOf(s.code.loads, store.object)) > len(uses)
		exact := store.isInteger() && store.bits >= intBits && !s.code.floats.truncates
		mayReorder := store.float && !s.code.floats.cancels()
		if len(operators) > 1 || operators[0] == "" || inMacro || store.volatile || !exact && !mayReorder || slices.ContainsFunc(uses[0].Var.Uses, isAddressed) {
			return nil, false, false
		}
		clauses, reorders = append(clauses, "reduction("+operators[0]+":"+uses[0].Name+")"), reorders || store.float
	}
	return lists.Distinct(clauses), reorders, true
}

func isAddressed(use *ast.Ident) bool { return ast.IsAddressed(use) }

// reductionOperator returns "+" for the `sum` of the statement `sum += x;`, and "" for any other use.
func reductionOperator(use *ast.Ident) string {
	assign, ok := use.Parent().(*ast.Assign)
	if !ok || assign.Target != ast.Node(use) {
		return ""
	}
	if _, isStatement := assign.Parent().(*ast.ExprStmt); !isStatement {
		return ""
	}
	return reductionOperators[assign.Op]
}
