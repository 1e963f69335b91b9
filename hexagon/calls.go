package hexagon

import (
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/hwloop"
)

// calls blames the call instructions of a loop.
func (e explainer) calls(instructions []*instruction) loop.Reason {
	return hwloop.Source{Names: e.names, ExpressionAt: e.build.ExpressionAt}.Calls(lists.Map(instructions, e.call))
}

// call reads `J2_call @f`, which the user wrote, `J2_call &f`, which the backend made, or a call through a register.
func (e explainer) call(in *instruction) hwloop.Call {
	call := hwloop.Call{Written: e.innermost(in), Shown: e.place(in.location, e.file)}
	// Long calls and position-independent code put flags before the symbol.
	target := in.operand(0).text
	if at := strings.IndexAny(target, "@&"); at >= 0 {
		call.Symbol, call.IsHelper = ir.Unquote(target[at+1:]), target[at] == '&'
		return call
	}
	for _, origin := range e.origins(in) {
		if origin.IsCall() && origin.Callee() == "" {
			call.Pointer = e.names.Value(e.Function, origin.CalledValue())
		}
	}
	return call
}
