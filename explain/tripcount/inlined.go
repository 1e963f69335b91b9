package tripcount

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/loop"
)

// Inlined returns the count of a loop where a chain of calls, the innermost
// first, leads to it. ok is false unless their arguments make it a constant.
func (c *Counter) Inlined(l *ir.Loop, calls *ir.Location) (trip loop.Trip, ok bool) {
	c.facts.Lock()
	defer c.facts.Unlock()
	if isShared(l) || skipsCorners(l) {
		return unknown, false
	}
	callee, counted := l.Function(), c.count(l)
	limits := slices.Clone(counted.limits)
	for ; calls != nil && len(limits) > 0; calls = calls.InlinedAt {
		sites := slices.DeleteFunc(c.facts.Names.Calls(calls.Position), func(call *ir.Instruction) bool { return call.Callee() != callee.Name })
		// A macro or a template can put several calls at one position.
		if len(sites) != 1 {
			break
		}
		callee = sites[0].Block.Function
		for i, limit := range limits {
			limits[i] = c.facts.Function(callee).Exact().Bind(limit, sites[0])
		}
	}
	var constants []symbolic.Expr
	for _, limit := range limits {
		if limit = facts.Resolved(limit); limit.Size() == 0 && limit.Range().Lo.Sign() >= 0 {
			constants = append(constants, limit)
		}
	}
	if len(constants) == 0 {
		return unknown, false
	}
	trip = loop.Trip{Kind: loop.AtMost, Expr: symbolic.Min(constants...).Source(nil)}
	if counted.exact && len(constants) == len(limits) {
		trip.Kind = loop.Exact
	}
	return trip, true
}
