package hwloop

import (
	"cmp"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// BlameBound names a bound that is computed in the loop, and what keeps it there. It leaves the reason alone for any other bound.
func (l Loop) BlameBound(reason *loop.Reason, test ExitTest) {
	def := l.Inside(test.Bound.Value)
	if def == nil {
		return
	}
	bound := l.Variable(test.Bound.Value)
	if reload := l.reloadOf(def); reload != nil {
		def, bound = reload, l.Names.Access(reload)
	}
	reason.Subjects, reason.Position = Known(bound), cmp.Or(PlaceOf(def), reason.Position)
	subject := Quoted("the bound ", bound, "its bound")
	load := l.behind(def, "load", deepestValue)
	if load == nil {
		reason.Message = subject + " changes inside the loop"
		return
	}
	reason.Message = subject + " is loaded again in every iteration"
	stores := l.storesThatMayReach(load)
	switch {
	case load.Has("volatile"):
		reason.Message += ", since it is volatile"
	case len(stores) > 0:
		// Of stores through different pointers, some may be known to miss the bound.
		base := l.Names.Base(stores[0])
		if slices.ContainsFunc(stores[1:], func(store *ir.Instruction) bool { return base.IsZero() || !l.Names.Base(store).Equal(base) }) {
			reason.Message += ", since a store may change it"
			return
		}
		reason.Message += ", since " + Quoted("the store to ", l.Names.Access(stores[0]), "a store") + " may change it"
		reason.Related = WithRelated(nil, PlaceOf(stores[0]), "this store may change the bound")
	}
}

// reloadOf returns the load that gives a phi the value of one place in memory, anew in some or all iterations, or nil.
func (l Loop) reloadOf(phi *ir.Instruction) *ir.Instruction {
	if phi.Op != "phi" {
		return nil
	}
	for _, value := range l.Reads(phi) {
		if load := l.Inside(value); load != nil && load.Op == "load" && l.ChangeOf(load.Pointer()) == facts.Fixed {
			return load
		}
	}
	return nil
}

// storesThatMayReach returns the loop's stores that C's aliasing rules do not set apart from a load.
func (l Loop) storesThatMayReach(load *ir.Instruction) []*ir.Instruction {
	var stores []*ir.Instruction
	for in := range l.IR.Instructions() {
		if in.Op == "store" && facts.TypesMayAlias(in, load) {
			stores = append(stores, in)
		}
	}
	return stores
}
