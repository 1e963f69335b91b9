package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// This file evaluates the calls that clamp an index: the file's macros and small functions by their definitions,
// and the libraries' by their names.

// called returns an evaluator for the body of a macro or a function.
func (e *evaluator) called() *evaluator {
	inside := *e
	inside.values, inside.depth = map[place]number{}, e.depth+1
	return &inside
}

func (e *evaluator) call(call *ast.Call) number {
	callee, ok := call.Func.(*ast.Ident)
	if !ok && e.depth == 0 && e.isSteadySize(call) {
		return number{typ: cType{bits: e.site.code.module.Bits("ptr"), unsigned: true}}
	}
	if template, isTemplate := call.Func.(*ast.Other); isTemplate {
		callee = ast.First[*ast.Ident](template)
	}
	arguments := lists.Map(call.Args, e.sourced)
	allKnown := lists.All(arguments, func(argument number) bool { return argument.closeness > unrelated })
	if callee == nil || callee.Var != nil || !allKnown || e.depth == deepestCall {
		return number{}
	}
	if callee.Macro {
		return e.expand(callee, call, arguments)
	}
	if function := e.definitionOf(call, callee); function != nil {
		return e.inline(function, arguments)
	}
	// Only where all arguments have one type is it beyond doubt in which type they are compared.
	oneType := len(lists.Distinct(lists.Map(arguments, func(argument number) cType { return argument.typ }))) == 1
	isSystemMacro := e.depth == 0 && !e.site.callsIn(call) && macroCallAround(call) == nil
	switch name := callee.Name; {
	case !oneType || callee != call.Func:
	case len(arguments) == 2 && (name == "std::min" || name == "MIN" && isSystemMacro):
		return e.pick(loop.OpLess, arguments[0], arguments[1])
	case len(arguments) == 2 && (name == "std::max" || name == "MAX" && isSystemMacro):
		return e.pick(loop.OpGreater, arguments[0], arguments[1])
	case len(arguments) == 3 && name == "std::clamp":
		return e.pick(loop.OpLess, e.pick(loop.OpGreater, arguments[0], arguments[1]), arguments[2])
	case len(arguments) == 1 && (name == "abs" || name == "std::abs") && arguments[0].typ == intType:
		return e.pick(loop.OpGreater, arguments[0], e.arithmetic(loop.OpSubtract, number{closeness: exact, typ: intType}, arguments[0]))
	}
	return number{}
}

// pick evaluates `x OP y ? x : y`, for which it is all one which is taken of two equal values.
func (e *evaluator) pick(op loop.Op, x, y number) number {
	orEqual := map[loop.Op]loop.Op{loop.OpLess: loop.OpLessOrEqual, loop.OpGreater: loop.OpGreaterOrEqual}[op]
	if x.varies() {
		op = orEqual
	}
	switch isTrue, ok := e.called().compare(nil, op, x, y); {
	case !ok:
		return number{typ: x.typ}
	case isTrue:
		return x
	default:
		return y
	}
}

// expand evaluates a macro whose definitions all give one value, and leave each argument whole.
func (e *evaluator) expand(macro *ast.Ident, call *ast.Call, arguments []number) number {
	expansions, ok := e.site.Func.Expansions(macro.Name)
	if !ok || !e.site.Func.MacrosAreWhole(call) {
		return number{}
	}
	var agreed number
	for i, expansion := range expansions {
		if !expansion.TakesArguments || len(expansion.Params) != len(arguments) {
			return number{}
		}
		inside := e.called()
		for n, parameter := range expansion.Params {
			splits := func(use *ast.Ident) bool {
				_, isArgument := use.Parent().(*ast.Call)
				return !isArgument && ast.NeedsParentheses(use, ast.Outermost(call.Args[n]))
			}
			if slices.ContainsFunc(parameter.Uses, splits) {
				return number{}
			}
			inside.values[placeOf(parameter)] = arguments[n]
		}
		value := inside.number(expansion.X)
		if i > 0 && (value.typ != agreed.typ || value.closeness != agreed.closeness || !value.equal(agreed.affine)) {
			return number{}
		}
		agreed = value
	}
	return agreed
}

// definitionOf returns the function of the file that a call of the loop reaches, or nil.
func (e *evaluator) definitionOf(call *ast.Call, callee *ast.Ident) *ast.Func {
	file := e.site.File
	named := lists.Filter(file.Functions, func(f frontend.Function) bool { return f.Name == callee.Name })
	if len(named) != 1 || named[0].Template || !named[0].Static && !named[0].Inline || len(file.Directives(named[0].Span)) > 0 {
		return nil
	}
	// In C++, a header may hold an overload.
	isReached := !file.CXX || e.depth == 0 && slices.ContainsFunc(e.flow.in(call.Func), func(o *operation) bool {
		function := e.site.code.module.Function(o.in.Callee())
		return function != nil && function.Subprogram != nil && function.Subprogram.File == e.site.Loop.File &&
			function.Subprogram.Line == file.Position(named[0].NameSpan.Start).Line
	})
	if !isReached {
		return nil
	}
	return file.FuncAt(named[0].Start)
}

// typeBefore returns the type in a declaration of a name, without the words that leave its values as they are.
func (s *Site) typeBefore(declaration, name frontend.Span) string {
	words := strings.Fields(s.File.Code(frontend.Span{Start: declaration.Start, End: max(name.Start, declaration.Start)}))
	return strings.Join(lists.Filter(words, func(word string) bool {
		return !slices.Contains([]string{"static", "inline", "__inline", "__inline__", "const", "constexpr"}, word)
	}), " ")
}

func (e *evaluator) typeWritten(text string) cType {
	if text == e.typeText() {
		return e.index.typ
	}
	return namedTypes[text]
}

func (e *evaluator) inline(function *ast.Func, arguments []number) number {
	if len(function.Params) != len(arguments) || function.Block.Broken() {
		return number{}
	}
	inside := e.called()
	for i, parameter := range function.Parameters {
		inside.values[placeOf(function.Params[i])] = e.convert(arguments[i], e.typeWritten(e.site.typeBefore(parameter.Span, parameter.NameSpan)))
	}
	result, _ := inside.run(function.Block)
	return e.convert(result, e.typeWritten(e.site.typeBefore(function.Span, function.NameSpan)))
}

// run follows a statement of a function. It reports true if that returns, or is not understood.
func (e *evaluator) run(statement ast.Node) (result number, ends bool) {
	switch n := statement.(type) {
	case nil:
		return number{}, false
	case *ast.Block:
		for _, part := range n.Children() {
			if result, ends = e.run(part); ends {
				break
			}
		}
		return result, ends
	case *ast.Jump:
		if n.Keyword == "return" && len(n.Children()) == 1 {
			result = e.number(n.Children()[0])
		}
	case *ast.If:
		if isTrue, ok := e.truth(n.Cond); ok && isPlainIf(n) {
			return e.run(branchOf(n, isTrue))
		}
	case *ast.ExprStmt:
		return number{}, !e.update(n.X)
	}
	return result, true
}

// update follows an assignment to what has a known value. It reports false for anything else.
func (e *evaluator) update(n ast.Node) bool {
	if ast.Target(n) == nil {
		return false
	}
	at := e.placeAt(ast.Target(n))
	old, isKnown := e.values[at]
	if isKnown {
		e.values[at] = e.assigned(n, old.typ)
	}
	return e.values[at].closeness != unrelated
}

func branchOf(n *ast.If, isTrue bool) ast.Node {
	if isTrue {
		return n.Then
	}
	return n.Else
}

// isPlainIf reports an `if` without the first clause that C++ allows.
func isPlainIf(n *ast.If) bool { return n.Children()[0] == n.Cond }
