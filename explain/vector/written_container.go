package vector

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// ReloadedContainer finds a store of bytes that may change a container's data pointer, where nothing else makes an
// address irregular. As the loop is written, the pointer's load is hidden in operator[].
func (w *Written) ReloadedContainer() *loop.Reason {
	if w == nil {
		return nil
	}
	e := w.e
	elements := slices.DeleteFunc(slices.Clone(e.accessed()), func(a facts.Access) bool { return a.IsRegular() || a.IsUniform() })
	if len(elements) == 0 || slices.ContainsFunc(elements, func(a facts.Access) bool { return !w.isRegularSubscript(e.facts.Inside(a.Target)) }) {
		return nil
	}
	at := slices.IndexFunc(e.accessed(), func(a facts.Access) bool { return a.Store && a.Size == 1 })
	if at < 0 {
		return nil
	}
	store := e.accessed()[at]
	container := e.base(elements[0])
	if slices.ContainsFunc(elements, func(a facts.Access) bool { return a.Instruction == store.Instruction }) {
		container = e.base(store)
	}
	what, data := dataPointerOf(container)
	message := e.mentionStore(store) + " may change " + what
	return detailed(e.blame(store.Instruction, loop.MayAlias, message, data, e.base(store)), loop.ReloadedValue)
}

func (w *Written) isRegularSubscript(in *ir.Instruction) bool {
	return in != nil && marks.IsContiguousSubscript(in.Callee()) && w.e.facts.ChangeOf(operand(in, 1)) <= facts.Stepping
}
