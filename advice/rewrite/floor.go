package rewrite

import (
	"fmt"
	"regexp"
	"slices"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/loop"
)

// floorByTruncation rounds to an integer without `floor` or `ceil`, for which many CPUs have no instruction.
// A conversion rounds toward zero, and is one off exactly where it passed the value.
//
//	out[i] = (int)floor(x);   →   out[i] = (int)x - (x < (int)x);
type floorByTruncation struct{}

var roundsToWhole = regexp.MustCompile(`^(floor|ceil)f?$`)

func (floorByTruncation) applies(s *Site, p Problem) bool {
	isCostly := p.Goal == RealVectors || p.is(VectorCode, loop.Call, loop.NotProfitable) || p.is(HardwareLoop, loop.Call, loop.HelperCall)
	return isCostly && s.loopHolds(roundsToWhole.MatchString)
}

func (floorByTruncation) apply(s *Site, _ Problem) []edit.Plan {
	if _, ok := s.plainFlow(); !ok {
		return nil
	}
	var edits []edit.Edit
	var taken, functions []string
	for statement := range ast.All[ast.Node](s.Stmt.Body) {
		var declarations []edit.Code
		var inside []edit.Edit
		for _, call := range s.roundingsIn(statement) {
			function, forFloats := s.mathCall(call)
			argument, own := ast.Unparen(call.Args[0]), s.typeOf(call.Args[0])
			value := s.Source(argument)
			if !isPathNode(argument) || !ast.IsPure(argument) || !own.float || forFloats && own != floatType || s.readsVolatile(argument) {
				typeName := "double"
				if forFloats || own == floatType {
					typeName = "float"
				}
				taken = append(taken, s.unusedName(taken, "value", "exact", "unrounded"))
				declarations = append(declarations, edit.Code(typeName+" "+taken[len(taken)-1]+" = "+value+";"))
				value = taken[len(taken)-1]
			}
			inside, functions = append(inside, s.truncation(call, function, value)), append(functions, edit.Quote(s.Source(call.Func)))
		}
		if declarations != nil {
			inside = s.Instead(statement, edit.Lines(edit.Lines(declarations...), s.Own(statement, inside...)))
		}
		edits = append(edits, inside...)
	}
	if edits == nil {
		return nil
	}
	slices.Sort(functions)
	return just(edit.Step{
		Action:  "round by a conversion and a comparison, without " + edit.Enumerate(slices.Compact(functions), "or"),
		Promise: "each rounded value must fit in an `int`, as C already requires", Edits: edits,
	})
}

func (s *Site) readsVolatile(n ast.Node) bool {
	return slices.ContainsFunc(s.accessesIn(n), func(a access) bool { return a.volatile })
}

// roundingsIn returns the calls of floor and ceil in a simple statement whose results go straight into an int or a narrower type.
// Their arguments may be evaluated before the statement.
func (s *Site) roundingsIn(statement ast.Node) (calls []*ast.Call) {
	declaration, isDeclaration := statement.(*ast.Decl)
	_, isSimple := statement.(*ast.ExprStmt)
	if !isSimple && !isDeclaration || ast.First[*ast.Comma](statement) != nil || ast.First[*ast.Block](statement) != nil {
		return nil
	}
	if !s.Func.MacrosAreWhole(statement) {
		return nil
	}
	for call := range ast.All[*ast.Call](statement) {
		function, _ := s.mathCall(call)
		if function != "floor" && function != "ceil" || s.inMacroCall(call) || !ast.AlwaysRuns(call, statement) {
			continue
		}
		usesDeclared := isDeclaration && slices.ContainsFunc(declaration.Vars, func(v *ast.Var) bool { return s.uses(call, v) })
		isNested := slices.ContainsFunc(calls, func(outer *ast.Call) bool { return ast.Within(call, outer) })
		isAlone := !isDeclaration || len(declaration.Vars) == 1 || ast.IsPure(statement, "floor", "floorf", "ceil", "ceilf")
		if s.convertedTo(call).fitsIn(intType) && !usesDeclared && !isNested && isAlone && !s.mayBeLongDouble(call) {
			calls = append(calls, call)
		}
	}
	return calls
}

// mayBeLongDouble reports a call that C++ may resolve to another type than the two that are known here.
func (s *Site) mayBeLongDouble(call *ast.Call) bool {
	return s.Command.CXX && s.typeOf(call.Args[0]).bits == 0
}

// convertedTo returns the type that a cast, an assignment or a declaration gives to a value.
func (s *Site) convertedTo(value ast.Node) cType {
	switch user := ast.User(value).(type) {
	case *ast.Cast:
		return s.typeOf(user)
	case *ast.Assign:
		if user.Op == 0 {
			return s.typeOf(user.Target)
		}
	case *ast.Var:
		if declaration, ok := user.Parent().(*ast.Decl); ok && !user.Derived {
			return s.typeNamed(declaration.Type)
		}
	}
	return cType{}
}

// truncation replaces a call, with a cast to int that stands before it.
func (s *Site) truncation(call *ast.Call, function, value string) edit.Edit {
	form, replaced := "(int)%s - (%[1]s < (int)%[1]s)", ast.Node(call)
	if function == "ceil" {
		form = "(int)%s + (%[1]s > (int)%[1]s)"
	}
	if cast, ok := ast.User(call).(*ast.Cast); ok && s.typeOf(cast) == intType {
		replaced = cast
	}
	return edit.Substitute(replaced, fmt.Sprintf(form, value), loop.OpSubtract)
}
