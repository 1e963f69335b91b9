package rewrite

import (
	"fmt"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/loop"
)

// extremumCalls writes the minima and maxima of floating-point variables as calls, which clang can reduce.
//
//	if (a[i] > m) m = a[i];
//	m = a[i] > m ? a[i] : m;   →   m = __builtin_fmaxf(m, a[i]);
//	m = MAX(m, a[i]);
type extremumCalls struct{}

func (extremumCalls) applies(_ *Site, p Problem) bool { return p.has(loop.FloatExtremum) }

func (extremumCalls) apply(s *Site, _ Problem) []edit.Plan {
	if s.Stmt == nil || s.code.floats.testsNaN {
		return nil
	}
	var plan edit.Plan
	for _, store := range s.code.stores {
		if store.float && store.object.Op == loop.OpName {
			if step := s.extremumStep(store); step.Edits != nil {
				plan = plan.With(step)
			}
		}
	}
	if plan == nil {
		return nil
	}
	// The scalar call is slower than the comparison was, so few iterations should be left over for it.
	plans := []edit.Plan{plan.With(edit.AddOption("interleave_count", "2")), plan}
	if s.code.floats.allowsFastMath() {
		plans = append(plans, plan.With(imprecise))
	}
	return plans
}

var suffixByBits = map[int]string{32: "f", 64: ""}

// extremumStep rewrites each statement of the loop that keeps an extremum in the variable of a store.
func (s *Site) extremumStep(store access) edit.Step {
	name := store.object.Text
	step := edit.Step{Subject: name, Promise: "the loop must meet no NaN, and a zero result may have either sign"}
	for statement := range ast.All[ast.Node](s.Stmt.Body) {
		e, ok := s.readExtremum(statement)
		if !ok || e.variable.Name != name || !s.hasFixedType(e.variable.Var) || s.HoldsDirective(statement) {
			continue
		}
		function := e.function + suffixByBits[store.bits]
		step.Action = "compute %s with " + edit.Quote(function)
		call := fmt.Sprintf("%s = __builtin_%s(%[1]s, %[3]s);", name, function, s.Source(e.other))
		step.Edits = append(step.Edits, edit.Replace(statement.Span(), call))
	}
	return step
}

// hasFixedType reports whether a variable has one type in all instances of its function, those of other files included.
func (s *Site) hasFixedType(v *ast.Var) bool {
	if !s.Func.Template || v == nil {
		return !s.Func.Template
	}
	declaration, ok := v.Parent().(*ast.Decl)
	return ok && declaration.Type != nil && declaration.Type.Builtin
}

// An extremum keeps in a variable the larger or the smaller of it and another value.
type extremum struct {
	function string // "fmax" or "fmin".
	variable *ast.Ident
	other    ast.Node
}

var (
	// extremumNames are the macros and templates whose meaning is beyond doubt.
	extremumNames = map[string]string{
		"MAX": "fmax", "max": "fmax", "FFMAX": "fmax", "std::max": "fmax",
		"MIN": "fmin", "min": "fmin", "FFMIN": "fmin", "std::min": "fmin",
	}
	// byComparison is the function that `x OP y ? x : y` computes, and opposite that of `x OP y ? y : x`.
	byComparison = map[loop.Op]string{loop.OpGreater: "fmax", loop.OpGreaterOrEqual: "fmax", loop.OpLess: "fmin", loop.OpLessOrEqual: "fmin"}
	opposite     = map[string]string{"fmax": "fmin", "fmin": "fmax"}

	// absolutes may be called once instead of twice.
	absolutes = []string{"abs", "fabs", "fabsf", "fabsl", "std::abs", "std::fabs", "std::fabsf", "__builtin_fabs", "__builtin_fabsf", "__builtin_fabsl"}
)

func (s *Site) readExtremum(statement ast.Node) (e extremum, ok bool) {
	guard, isIf := statement.(*ast.If)
	if isIf {
		statement = soleStatement(guard.Then)
	}
	variable, value := assignmentIn(statement)
	if variable == nil || isIf && guard.Else != nil {
		return e, false
	}
	var operands []ast.Node
	choice, isChoice := ast.Unparen(value).(*ast.Conditional)
	call, isCall := ast.Unparen(value).(*ast.Call)
	switch {
	case isIf:
		e.function, operands = s.chooses(guard.Cond, value, variable), []ast.Node{value, variable}
	case isChoice:
		e.function, operands = s.chooses(choice.Cond, choice.Then, choice.Else), []ast.Node{choice.Then, choice.Else}
	case isCall:
		if callee, isName := call.Func.(*ast.Ident); isName {
			e.function, operands = extremumNames[callee.Name], call.Args
		}
	}
	own := slices.IndexFunc(operands, func(operand ast.Node) bool { return s.Func.Same(operand, variable) })
	if e.function == "" || len(operands) != 2 || own < 0 {
		return e, false
	}
	e.variable, e.other = variable, operands[1-own]
	return e, ast.IsPure(e.other, absolutes...)
}

// chooses returns the function that `test ? yes : no` computes of yes and no, or "".
func (s *Site) chooses(test, yes, no ast.Node) string {
	comparison, ok := ast.Unparen(test).(*ast.Binary)
	switch {
	case ok && s.Func.Same(comparison.X, yes) && s.Func.Same(comparison.Y, no):
		return byComparison[comparison.Op]
	case ok && s.Func.Same(comparison.X, no) && s.Func.Same(comparison.Y, yes):
		return opposite[byComparison[comparison.Op]]
	}
	return ""
}

// soleStatement looks into braces that hold one statement.
func soleStatement(n ast.Node) ast.Node {
	if block, ok := n.(*ast.Block); ok && len(block.Children()) == 1 {
		return block.Children()[0]
	}
	return n
}

// assignmentIn takes apart `variable = value;`. It returns nil for any other statement.
func assignmentIn(statement ast.Node) (variable *ast.Ident, value ast.Node) {
	if simple, ok := statement.(*ast.ExprStmt); ok && !simple.Broken() {
		if assign, ok := simple.X.(*ast.Assign); ok && assign.Op == 0 {
			variable, _ = assign.Target.(*ast.Ident)
			return variable, assign.Value
		}
	}
	return nil, nil
}
