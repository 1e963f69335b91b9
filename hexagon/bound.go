package hexagon

import (
	"cmp"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// changingBound names a bound that is computed in the loop, and what keeps it there.
func (e explainer) changingBound(reason *loop.Reason, o obstacle, test exitTest) {
	def := e.Def(test.bound.Value)
	if def == nil || !e.origin.Contains(def.Block) {
		return
	}
	bound := e.spell(test.bound.Value)
	reason.Subjects = known(bound)
	reason.Position = cmp.Or(placeOf(def), e.place(o.at[0].location, e.file), reason.Position)
	subject := quoted("the bound ", bound, "its bound")
	load := e.behind(def, "load", deepestValue)
	if load == nil {
		reason.Message = subject + " changes inside the loop"
		return
	}
	reason.Message = subject + " is loaded again in every iteration"
	stores := e.storesThatMayReach(load)
	switch {
	case load.Has("volatile"):
		reason.Message += ", since it is volatile"
	case len(stores) > 0:
		// Of stores through different pointers, some may be known to miss the bound.
		base := e.names.Base(stores[0])
		if slices.ContainsFunc(stores[1:], func(store *ir.Instruction) bool { return base.IsZero() || !e.names.Base(store).Equal(base) }) {
			reason.Message += ", since a store may change it"
			return
		}
		reason.Message += ", since " + quoted("the store to ", e.names.Access(stores[0]), "a store") + " may change it"
		reason.Related = withRelated(nil, placeOf(stores[0]), "this store may change the bound")
	}
}

// storesThatMayReach returns the loop's stores that C's aliasing rules do not set apart from a load.
func (e explainer) storesThatMayReach(load *ir.Instruction) []*ir.Instruction {
	var stores []*ir.Instruction
	for in := range e.origin.Instructions() {
		if in.Op == "store" && facts.TypesMayAlias(in, load) {
			stores = append(stores, in)
		}
	}
	return stores
}
