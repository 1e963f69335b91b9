package rewrite

import (
	"slices"
	"strconv"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/loop"
)

// This file drops settled tests from expressions. What takes the place of an expression has its type, and rounds as it did.

func (z *specialization) expression(n ast.Node) {
	if z.visit != nil {
		z.visit(z.evaluator, n)
	}
	edits, dropped := z.edits, z.dropped
	if simpler, ok := z.simplify(n); ok {
		if z.foldsProduct(n) {
			z.edits, z.dropped = edits, dropped
		} else {
			z.edits = append(z.edits, simpler.instead(n))
		}
		return
	}
	switch n := n.(type) {
	case *ast.Conditional:
		// The choice has to stay, and the compiler would drop it if its condition became a constant.
		if _, isSettled := z.branch().quietly().truth(n.Cond); isSettled {
			z.expression(n.Then)
			z.expression(n.Else)
			return
		}
	case *ast.Lambda, *ast.Sizeof, *ast.Block:
		return
	case *ast.Call:
		// A macro may change a variable before it evaluates an argument, or make a string of it.
		if callee, ok := n.Func.(*ast.Ident); ok && callee.Macro && !z.isPlainMacro(callee) {
			return
		}
	}
	for _, part := range n.Children() {
		z.expression(part)
	}
}

// foldsProduct reports whether a floating-point product around a simplified expression may have become a constant.
// That is rounded, where the product was fused with a sum.
func (z *specialization) foldsProduct(simplified ast.Node) bool {
	for product := ast.Enclosing[*ast.Binary](simplified); product != nil; product = ast.Enclosing[*ast.Binary](product) {
		readsVariable := ast.Any(product, func(use *ast.Ident) bool { return z.keeps(use) && (len(z.operationsOn(use)) > 0 || isSubscripted(use)) })
		if product.Op == loop.OpMultiply && !readsVariable && z.mayBeProduct(product) {
			return true
		}
	}
	return false
}

func isSubscripted(n ast.Node) bool {
	element, ok := ast.User(n).(*ast.Index)
	return ok && ast.Within(n, element.X)
}

func (z *specialization) isPlainMacro(macro *ast.Ident) bool {
	expansions, ok := z.site.Func.Expansions(macro.Name)
	return ok && !slices.ContainsFunc(expansions, func(e ast.Expansion) bool {
		return ast.Any(e.X, func(part ast.Node) bool {
			_, isBlock := part.(*ast.Block)
			return isBlock || ast.Target(part) != nil
		})
	})
}

// A phrase is the text of an expression, with its outermost operation.
type phrase struct {
	text      string
	outermost loop.Op
}

// simplify returns what may take an expression's place as a whole.
func (z *specialization) simplify(n ast.Node) (phrase, bool) {
	switch n := n.(type) {
	case *ast.Conditional:
		return z.simplifyChoice(n)
	case *ast.Binary:
		if isTest(n) {
			return z.simplifyTest(n)
		}
		if n.Op == loop.OpRemainder || n.Op == loop.OpBitAnd {
			return z.simplifyNumber(n)
		}
	case *ast.Call:
		return z.simplifyNumber(n)
	}
	return phrase{}, false
}

// keep returns the part of an expression that is left of it.
func (z *specialization) keep(whole, part ast.Node) phrase {
	for child := range ast.All[ast.Node](whole) {
		if !ast.Within(child, part) && !ast.Within(part, child) {
			z.dropped = append(z.dropped, child)
		}
	}
	part = ast.Unparen(part)
	if simpler, ok := z.simplify(part); ok {
		return simpler
	}
	z.expression(part)
	return phrase{z.site.Edited(part.Span(), z.edits...), ast.Outermost(part)}
}

// instead returns the edit that puts a phrase for an expression, and takes the parentheses that only the old one needed.
func (p phrase) instead(n ast.Node) edit.Edit {
	if paren, ok := n.Parent().(*ast.Paren); ok {
		n = paren
	}
	return edit.Substitute(n, p.text, p.outermost)
}

func (z *specialization) simplifyChoice(n *ast.Conditional) (phrase, bool) {
	isTrue, ok := z.truth(n.Cond)
	if !ok || !z.site.Func.MacrosAreWhole(n) {
		return phrase{}, false
	}
	taken, other := n.Then, n.Else
	if !isTrue {
		taken, other = other, taken
	}
	if z.mayBeProduct(taken) || z.mayBeProduct(other) {
		_, isOperand := ast.User(n).(*ast.Binary)
		assign, isAssigned := ast.User(n).(*ast.Assign)
		isStored := isAssigned && assign.Op == 0 && !z.isVariable(assign.Target)
		// Even if the choice stays in the text, the compiler settles it. One that fuses late then sees the product beside the sum.
		z.mayFuse = z.mayFuse || !isStored && z.site.fusesAcrossStatements()
		if z.mayBeProduct(taken) && (isOperand || !isAssigned && !isInitializer(n) || isAssigned && assign.Op != 0) {
			return phrase{}, false
		}
	}
	if !z.keepsType(n, taken, other) {
		return phrase{}, false
	}
	return z.keep(n, taken), true
}

func isInitializer(n ast.Node) bool {
	_, ok := ast.User(n).(*ast.Var)
	return ok
}

func (t *traversal) isVariable(n ast.Node) bool {
	_, ok := ast.Unparen(n).(*ast.Ident)
	return ok
}

// keepsType reports whether one branch of a choice means in its place what the choice did.
func (z *specialization) keepsType(choice, taken, other ast.Node) bool {
	own, others := z.branch().quietly().number(taken).typ, z.branch().quietly().number(other).typ
	first, isElement := ast.Unparen(taken).(*ast.Index)
	second, bothAre := ast.Unparen(other).(*ast.Index)
	if isElement && bothAre && z.site.Func.Same(first.X, second.X) || own.bits > 0 && own == others && (z.site.File.CXX || own == own.promoted()) {
		return true
	}
	// Where a value is converted anyway, or promoted, a type that it would have passed through makes no difference.
	converted := false
	switch user := ast.User(choice).(type) {
	case *ast.Assign:
		converted = user.Op == 0 && z.objectType(ast.Unparen(user.Target)).bits > 0
	case *ast.Var:
		declaration, _ := user.Parent().(*ast.Decl)
		converted = declaration != nil && declaration.Type != nil && declaration.Type.Builtin && !user.Derived
	}
	_, isOperand := ast.User(choice).(*ast.Binary)
	_, isSubscript := ast.User(choice).(*ast.Index)
	const exactInAnyType = 127
	if value, isNumber := literalValue(taken); isNumber && converted && others.bits > 0 && value >= 0 && value <= exactInAnyType {
		return true
	}
	return own.bits > 0 && own.promoted() == commonType(own, others) && (converted || isOperand || isSubscript)
}

// quietly returns the evaluator with a list of its own for questions.
func (e *evaluator) quietly() *evaluator {
	e.open = new([]question)
	return e
}

// mayBeProduct reports a floating-point multiplication, or what may hide one.
func (e *evaluator) mayBeProduct(n ast.Node) bool {
	switch n := ast.Unparen(n).(type) {
	case *ast.Unary:
		return n.Op == loop.OpNegate && e.mayBeProduct(n.X)
	case *ast.Cast:
		return e.mayBeProduct(n.X)
	case *ast.Conditional:
		return e.mayBeProduct(n.Then) || e.mayBeProduct(n.Else)
	case *ast.Binary:
		return n.Op == loop.OpMultiply && !e.branch().quietly().number(n).typ.isInteger()
	case *ast.Call:
		return !e.branch().quietly().number(n).typ.isInteger()
	case *ast.Ident:
		if n.Var != nil && e.site.fusesAcrossStatements() && ast.Within(n.Var, e.stmt.Body) && !ast.Within(n, n.Var) {
			return n.Var.Value == nil || e.mayBeProduct(n.Var.Value)
		}
		return n.Macro && !e.macroConstant(n).typ.isInteger() && len(e.flow.in(n)) > 0
	}
	return false
}

// isProductInVariable reports a statement such as `t = a * b` or `t *= b`.
func (z *specialization) isProductInVariable(assign *ast.Assign) bool {
	isScaled := assign.Op == loop.OpMultiply && !z.objectType(ast.Unparen(assign.Target)).isInteger()
	return z.isVariable(assign.Target) && (isScaled || assign.Op == 0 && z.mayBeProduct(assign.Value))
}

func (z *specialization) simplifyTest(n *ast.Binary) (phrase, bool) {
	if !z.site.Func.MacrosAreWhole(n) {
		return phrase{}, false
	}
	if isTrue, ok := z.truth(n); ok {
		z.dropped = append(z.dropped, n)
		if z.site.File.CXX {
			return phrase{strconv.FormatBool(isTrue), loop.OpNumber}, true
		}
		return phrase{map[bool]string{false: "0", true: "1"}[isTrue], loop.OpNumber}, true
	}
	// One side of `&&` may be settled without settling the whole. The other side then must be 0 or 1 itself.
	if n.Op == loop.OpAnd || n.Op == loop.OpOr {
		for _, sides := range [][2]ast.Node{{n.X, n.Y}, {n.Y, n.X}} {
			if isTrue, ok := z.truth(sides[0]); ok && isTrue == (n.Op == loop.OpAnd) && isTest(sides[1]) {
				return z.keep(n, sides[1]), true
			}
		}
	}
	return phrase{}, false
}

// simplifyNumber gives the value of a clamp or a remainder.
func (z *specialization) simplifyNumber(n ast.Node) (phrase, bool) {
	value := z.takeApart(n)
	switch {
	case value.closeness != exact || !z.site.Func.MacrosAreWhole(n):
	case value.source != nil && value.source != n && ast.Within(value.source, n) && value.typ == value.typ.promoted():
		return z.keep(n, value.source), true
	case z.canWrite(value):
		z.dropped = append(z.dropped, n)
		return value.phrase(), true
	}
	return phrase{}, false
}

// canWrite reports whether the text of a sum has its type, and means the same anywhere in the body.
func (t *traversal) canWrite(value number) bool {
	differs := value.has(func(s *symbol) bool { return s.typ.promoted() != value.typ || s.varies && s != t.index })
	return !differs && (!value.isNumber() || value.typ == intType)
}

// mayFuseLater reports a value that may round differently if it is computed nearer to the sum that uses it.
func (e *evaluator) mayFuseLater(n ast.Node) bool {
	return e.site.fusesAcrossStatements() && e.mayBeProduct(n)
}
