package rewrite

import "slices"

// clang joins the accesses of neighbouring members or elements into one wide load, which it moves up, or one wide store, which it
// moves down. Once told that iterations are independent, it no longer looks at what they pass, even within one iteration.

// mayBeRegrouped reports whether such a hint may undo the order of a store and a later access in one iteration.
func (f *flow) mayBeRegrouped(d dependence) bool {
	isNeighbour := func(o *operation) bool { return !o.object.Equal(d.from.object) }
	hasNeighbour := !d.from.object.Known() || slices.ContainsFunc(f.elementsIn(f.stmt, unqualified(d.from.base)), isNeighbour)
	return d.from.store && d.from != d.to && hasNeighbour
}

// leavesNoGaps reports an element that is next to that of the iteration before, and so joins no other access.
func (t *traversal) leavesNoGaps(el arrayElement) bool {
	stride := el.subscript.timesOf(t.index) * t.step
	return el.isWhole() && stride*stride == 1
}
