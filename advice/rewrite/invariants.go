package rewrite

import (
	"slices"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// This file tells which expressions have one value throughout a traversal.

// changes reports whether the loop assigns to an object by name, once it has started.
func (t *traversal) changes(object loop.Expr) bool {
	return t.site.assigns(t.stmt.Body, object) || t.site.assigns(t.stmt.Step, object) || t.site.assigns(t.stmt.Cond, object)
}

// operationsOn returns the loop's loads and stores of the object that an expression names.
func (t *traversal) operationsOn(n ast.Node) []*operation {
	object := ast.Expr(n)
	return lists.Filter(t.flow.operations, func(o *operation) bool {
		return object.Known() && (o.object.Equal(object) || unqualified(o.object).Equal(object))
	})
}

// writers returns the stores and calls of the loop that may change what a load or store reaches.
func (t *traversal) writers(reached *operation) []*operation {
	return lists.Filter(t.flow.operations, func(o *operation) bool {
		switch i := reached.instance; {
		case o.instance != i:
			return false
		case o.isCall():
			return reached.inMemory() && i.MayWrite(o.in)
		case !o.store || reached.variable != nil || o.variable != nil:
			return o.store && o.variable == reached.variable
		case t.site.Func.Template:
			return i.MayShareObject(reached.in, o.in)
		default:
			return i.MayAlias(reached.in, o.in)
		}
	})
}

// isInvariant reports whether an expression has no effect, cannot trap by its arithmetic, and has one value throughout the loop.
func (t *traversal) isInvariant(n ast.Node) bool {
	return t.site.Func.MacrosAreWhole(n) && t.readsUnchanged(n, nil)
}

// readsUnchanged is isInvariant, but allows one variable that changes. That may be nil.
func (t *traversal) readsUnchanged(n ast.Node, allowed *ast.Var) bool {
	switch n := n.(type) {
	case *ast.Literal, *ast.Type:
		return true
	case *ast.Ident:
		return allowed != nil && n.Var == allowed || t.nameIsUnchanged(n)
	case *ast.Call:
		return t.isSteadySize(n)
	case *ast.Index, *ast.Member:
		if !t.objectIsUnchanged(n) {
			return false
		}
		if member, ok := n.(*ast.Member); ok {
			return t.readsUnchanged(member.X, allowed)
		}
	case *ast.Unary:
		if ast.Target(n) != nil || n.Op == loop.OpAddress || n.Op == loop.OpDereference && !t.objectIsUnchanged(n) {
			return false
		}
	case *ast.Binary:
		if divisor, _ := literalValue(n.Y); divisor <= 0 && (n.Op == loop.OpDivide || n.Op == loop.OpRemainder) {
			return false
		}
	case *ast.Cast:
		return t.readsUnchanged(n.X, allowed)
	case *ast.Paren, *ast.Conditional:
	default:
		return false
	}
	return lists.All(n.Children(), func(part ast.Node) bool { return t.readsUnchanged(part, allowed) })
}

func (t *traversal) nameIsUnchanged(name *ast.Ident) bool {
	switch {
	case name.Macro:
		return t.evaluator().macroConstant(name).typ.bits > 0
	case name.Var != nil && (name.Var == t.variable || ast.Within(name.Var, t.stmt.Body)), t.changes(ast.Expr(name)):
		return false
	case t.site.isPrivate(name.Var):
		return true
	}
	if operations := t.operationsOn(name); len(operations) > 0 {
		return t.noneIsWritten(operations)
	}
	// A constant, an array, or an object whose members are read. Or else a macro that is not known, which may read anything.
	return name.Var != nil || !t.site.callsIn(name) && lists.All(t.flow.in(name), func(o *operation) bool { return holds(o.object, ast.Expr(name).Equal) })
}

func (t *traversal) objectIsUnchanged(n ast.Node) bool {
	if operations := t.operationsOn(n); len(operations) > 0 {
		return t.noneIsWritten(operations) && !t.site.callsIn(n)
	}
	// A struct or a row is not read as a whole, but the IR may also spell a pointer otherwise than the text.
	user := ast.User(n)
	member, _ := user.(*ast.Member)
	index, _ := user.(*ast.Index)
	isWay := member != nil || index != nil && ast.Within(n, index.X)
	return isWay && ast.Expr(n).Known() && !t.site.callsIn(n) && len(t.operationsOn(user)) > 0
}

func (t *traversal) noneIsWritten(operations []*operation) bool {
	return lists.All(operations, func(o *operation) bool { return len(t.writers(o)) == 0 })
}

// isSteadySize reports a call such as `v.size()` of the C++ library, in a loop whose stores cannot reach the container's own pointers.
func (t *traversal) isSteadySize(call *ast.Call) bool {
	method, ok := call.Func.(*ast.Member)
	calls := lists.Filter(t.flow.in(call), (*operation).isCall)
	if !ok || !callsOnlySize(call) || len(calls) == 0 || !lists.All(calls, callsLibraryMethod) || t.changes(ast.Expr(method.X)) {
		return false
	}
	if _, isName := method.X.(*ast.Ident); !isName || !t.readsUnchanged(method.X, nil) {
		return false
	}
	return !t.site.Func.Template && !slices.ContainsFunc(t.flow.operations, func(o *operation) bool {
		if o.isCall() {
			return o.instance.MayWrite(o.in)
		}
		holdsNoPointer := o.float || o.isInteger() && o.bits > 8 && o.bits <= intBits
		return o.store && o.inMemory() && !holdsNoPointer
	})
}

func callsLibraryMethod(call *operation) bool {
	return strings.HasPrefix(call.in.Callee(), "_ZNSt") || strings.HasPrefix(call.in.Callee(), "_ZNKSt")
}
