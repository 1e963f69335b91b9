package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// An arrayElement is a place in the body that reads or writes `array[subscript]`, where the array stays and the subscript is a sum.
type arrayElement struct {
	*ast.Index
	used       ast.Node // The element, or the member of it that is named: `array[subscript].re`.
	subscript  affine
	operations []*operation
}

func (el arrayElement) isWritten() bool { return ast.IsWritten(el.used) }

func (el arrayElement) isWhole() bool { return el.used == ast.Node(el.Index) }

func (el arrayElement) makes(o *operation) bool { return slices.Contains(el.operations, o) }

// elements returns those whose subscript follows nothing but the counter.
func (t *traversal) elements() []arrayElement {
	var found []arrayElement
	t.evaluator().walk(func(e *evaluator, n ast.Node) {
		index, ok := n.(*ast.Index)
		if !ok || ast.IsAddressed(index) || !t.site.Func.MacrosAreWhole(index) {
			return
		}
		used := withMembers(index)
		if macroCallAround(index) != nil && ast.IsWritten(used) {
			return
		}
		subscript := e.number(index.Subscript)
		// The promise that pointers are apart keeps a row pointer as it is.
		arrayMoves := ast.Any(index.X, func(use *ast.Ident) bool { return use.Var != nil && !t.nameIsUnchanged(use) }) || !ast.IsPure(index.X)
		if subscript.closeness == exact && !subscript.with(t.index, affine{}).varies() && !arrayMoves && !t.changes(ast.Expr(index.X)) {
			if operations := t.operationsOf(index, used); len(operations) > 0 {
				found = append(found, arrayElement{index, used, subscript.affine, operations})
			}
		}
	})
	return found
}

// withMembers returns `n.a.b` for n, or n itself if no member of it is taken.
func withMembers(n ast.Node) ast.Node {
	if member, ok := ast.User(n).(*ast.Member); ok && member.Op == loop.OpMember {
		return withMembers(member)
	}
	return n
}

func withoutMembers(object loop.Expr) loop.Expr {
	for object.Op == loop.OpMember {
		object = object.Operands[0]
	}
	return object
}

// operationsOf returns the load and the store of one place in the text.
func (t *traversal) operationsOf(index *ast.Index, used ast.Node) []*operation {
	call := macroCallAround(index)
	return lists.Filter(t.flow.operations, func(o *operation) bool {
		element := withoutMembers(o.object)
		if element.Op != loop.OpIndex || !unqualified(element.Operands[0]).Equal(unqualified(ast.Expr(index.X))) {
			return false
		}
		if call != nil {
			return o.within(call.Func) && o.object.Equal(ast.Expr(used))
		}
		assign, _ := ast.User(used).(*ast.Assign)
		atOperator := ast.IsWritten(used) && o.within(ast.User(used)) && !o.within(used) && (assign == nil || !o.within(assign.Value))
		atMember := o.within(used) && !o.within(index)
		return o.within(index.X) || atMember || atOperator
	})
}

func (t *traversal) sameArray(a, b arrayElement) bool { return t.site.Func.Same(a.X, b.X) }
