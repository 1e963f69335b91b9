package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/facts"
)

// This file tells a test of data from one that may keep an access within its array.

// stepsEvenly reports whether an element's place follows from counters and from what the loop leaves alone.
func (f *flow) stepsEvenly(element ast.Node) bool {
	return lists.All(f.in(element), func(o *operation) bool {
		switch {
		case o.isCall():
			return isContainerAccess(o.in)
		case o.variable != nil:
			return !o.variable.assigned || o.isCounter()
		}
		return o.object.Known() && !f.moves(o.object) || o.object.Equal(ast.Expr(element))
	})
}

func (o *operation) isCounter() bool {
	return o.variable != nil && o.instance.Loop(o.instance.loop).Carry(o.in.Pointer()) == facts.Counted
}

// testsOnlyData reports whether each part of a condition looks at an element, and none at a counter or at a pointer.
func (f *flow) testsOnlyData(condition ast.Node) bool {
	var isData func(o *operation, depth int) bool
	isData = func(o *operation, depth int) bool {
		if o.variable == nil || o.store {
			return !o.store && !o.isCall() && o.cType().bits > 0 && f.moves(o.object)
		}
		// A temporary is data if all that it is computed from is.
		const deepest = 4
		return depth < deepest && o.variable.assigned && !o.variable.carried && ast.Any(f.stmt.Body, func(n ast.Node) bool {
			value := valueGiven(n, o.variable.declaration)
			return value != nil && f.looksAtData(value, func(o *operation) bool { return isData(o, depth+1) })
		})
	}
	return lists.All(simpleTests(condition), func(test ast.Node) bool {
		return f.looksAtData(test, func(o *operation) bool { return isData(o, 0) })
	})
}

// looksAtData reports an expression that reads data, and uses a counter only to reach it.
func (f *flow) looksAtData(n ast.Node, isData func(*operation) bool) bool {
	testsCounter := slices.ContainsFunc(f.in(n), func(o *operation) bool {
		reachesElement := ast.Any(n, func(part ast.Node) bool {
			_, isName := part.(*ast.Ident)
			callee, _ := ast.User(part).(*ast.Call)
			return o.within(part) && (!isName && isPathNode(part) || isName && callee != nil && callee.Func == part)
		})
		return o.isCounter() && !reachesElement
	})
	return !testsCounter && slices.ContainsFunc(f.in(n), isData)
}

// valueGiven returns what a node assigns to a variable or initializes it with, or nil.
func valueGiven(n ast.Node, v *ast.Var) ast.Node {
	if assign, ok := n.(*ast.Assign); ok && v != nil && isUseOf(assign.Target, v) {
		return assign.Value
	}
	if v != nil && n == ast.Node(v) {
		return v.Value
	}
	return nil
}
