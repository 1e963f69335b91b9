package tripcount

import (
	"slices"

	"loopls/explain/tripcount/symbolic"
	"loopls/llvm/ir"
	"loopls/loop"
)

// Inlined returns the count of a loop where a chain of calls, the innermost
// first, leads to it. ok is false unless their arguments make it a constant.
func (c *Counter) Inlined(l *ir.Loop, calls *ir.Location) (trip loop.Trip, ok bool) {
	callee := c.function(l.Function())
	counted := callee.count(l)
	limits := counted.limits
	for ; calls != nil && len(limits) > 0; calls = calls.InlinedAt {
		sites := slices.DeleteFunc(c.names.Calls(calls.Position), func(call *ir.Instruction) bool { return call.Callee() != callee.Name })
		// A macro or a template can put several calls at one position.
		if len(sites) != 1 {
			break
		}
		caller := c.function(sites[0].Block.Function)
		limits, callee = callee.bind(limits, caller, sites[0].Operands()), caller
	}
	var constants []symbolic.Expr
	for _, limit := range limits {
		if limit = exact(limit); limit.Size() == 0 && limit.Range().Lo.Sign() >= 0 {
			constants = append(constants, limit)
		}
	}
	if len(constants) == 0 {
		return unknown, false
	}
	trip = loop.Trip{Kind: loop.AtMost, Expr: loop.ParseExpr(symbolic.Min(constants...).Format(nil))}
	if counted.exact && len(constants) == len(limits) {
		trip.Kind = loop.Exact
	}
	return trip, true
}

// bind puts a call's arguments in place of the function's parameters.
func (f *function) bind(limits []symbolic.Expr, caller *function, args []ir.Operand) []symbolic.Expr {
	params, bound := f.Params(), make([]symbolic.Expr, len(limits))
	for i, limit := range limits {
		bound[i] = exact(limit).Substitute(func(s *symbolic.Symbol) symbolic.Expr {
			o := f.origins[s]
			at := slices.IndexFunc(params, func(p ir.Operand) bool { return p.Value == o.value })
			if o.block.Function != f.Function || at < 0 || at >= len(args) || args[at].Type != params[at].Type {
				return s.Expr()
			}
			return caller.valueIn(args[at], s.Expr().Range())
		})
	}
	return bound
}

// returned evaluates a call to a small function of its arguments alone, such as a minimum.
func (f *function) returned(call *ir.Instruction) (symbolic.Expr, bool) {
	const mostBlocks = 8
	callee := f.body(call.Callee())
	if callee == nil || callee == f || len(callee.Blocks) > mostBlocks || len(callee.Loops) > 0 {
		return symbolic.Expr{}, false
	}
	exits := slices.DeleteFunc(slices.Clone(callee.Blocks), func(b *ir.Block) bool { return b.Terminator().Op != "ret" })
	if len(exits) != 1 || f.effectsOf(call).opaque || exits[0].Terminator().Operand(0).Type != call.Type() {
		return symbolic.Expr{}, false
	}
	result := callee.value(exits[0].Terminator().Operand(0))
	value := callee.bind([]symbolic.Expr{result}, f, call.Operands())[0]
	return value, all(value.Symbols(), func(s *symbolic.Symbol) bool { return f.origins[s].block.Function == f.Function })
}
