package facts

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// call evaluates an accessor, or a small function of its arguments alone.
func (v *Values) call(call *ir.Instruction) (symbolic.Expr, bool) {
	const mostBlocks = 8 // Room for a minimum, a maximum or a clamp.
	if !v.isExact() {
		return symbolic.Expr{}, false
	}
	if v.IsAccessor(call) {
		return v.read(call), true
	}
	callee := v.module.Callee(call)
	if callee == nil || callee == v.Function || len(callee.Blocks) > mostBlocks || len(callee.Loops) > 0 {
		return symbolic.Expr{}, false
	}
	exits := slices.DeleteFunc(slices.Clone(callee.Blocks), func(b *ir.Block) bool { return b.Terminator().Op != "ret" })
	if len(exits) != 1 || v.module.effectsOf(call).opaque || exits[0].Terminator().Operand(0).Type != call.Type() {
		return symbolic.Expr{}, false
	}
	value := v.Bind(callee.Exact().Value(exits[0].Terminator().Operand(0)), call)
	return value, all(value.Symbols(), func(s *symbolic.Symbol) bool { return v.origins[s].Block.Function == call.Block.Function })
}

// Bind puts the arguments of one of the function's calls in place of the parameters in a value of the callee.
func (v *Values) Bind(value symbolic.Expr, call *ir.Instruction) symbolic.Expr {
	callee := v.Module.Function(call.Callee())
	params, args := callee.Params(), call.Operands()
	return Resolved(value).Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		o := v.origins[s]
		at := slices.IndexFunc(params, func(p ir.Operand) bool { return p.Value == o.Value })
		if o.Block.Function != callee || at < 0 || at >= len(args) || args[at].Type != params[at].Type {
			return s.Expr()
		}
		return v.valueIn(args[at], s.Expr().Range())
	})
}
