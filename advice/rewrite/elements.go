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
	subscript  affine
	operations []*operation
}

func (el arrayElement) isWritten() bool { return ast.IsWritten(el.Index) }

func (el arrayElement) makes(o *operation) bool { return slices.Contains(el.operations, o) }

// elements returns those whose subscript follows nothing but the counter.
func (t *traversal) elements() []arrayElement {
	var found []arrayElement
	t.evaluator().walk(func(e *evaluator, n ast.Node) {
		index, ok := n.(*ast.Index)
		if !ok || ast.IsAddressed(index) || macroCallAround(index) != nil && ast.IsWritten(index) || !t.site.Func.MacrosAreWhole(index) {
			return
		}
		subscript := e.number(index.Subscript)
		// The promise that pointers are apart keeps a row pointer as it is.
		arrayMoves := ast.Any(index.X, func(use *ast.Ident) bool { return use.Var != nil && !t.nameIsUnchanged(use) }) || !ast.IsPure(index.X)
		if subscript.closeness == exact && !subscript.with(t.index, affine{}).varies() && !arrayMoves && !t.changes(ast.Expr(index.X)) {
			if operations := t.operationsOf(index); len(operations) > 0 {
				found = append(found, arrayElement{index, subscript.affine, operations})
			}
		}
	})
	return found
}

// operationsOf returns the load and the store of one place in the text.
func (t *traversal) operationsOf(index *ast.Index) []*operation {
	call := macroCallAround(index)
	return lists.Filter(t.flow.operations, func(o *operation) bool {
		if o.object.Op != loop.OpIndex || !unqualified(o.object.Operands[0]).Equal(unqualified(ast.Expr(index.X))) {
			return false
		}
		if call != nil {
			return o.within(call.Func) && o.object.Equal(ast.Expr(index))
		}
		assign, _ := ast.User(index).(*ast.Assign)
		atOperator := ast.IsWritten(index) && o.within(ast.User(index)) && !o.within(index) && (assign == nil || !o.within(assign.Value))
		return o.within(index.X) || atOperator
	})
}

func (t *traversal) sameArray(a, b arrayElement) bool { return t.site.Func.Same(a.X, b.X) }
