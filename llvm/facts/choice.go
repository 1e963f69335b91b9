package facts

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// chosen evaluates a phi or a select.
func (v *Values) chosen(in *ir.Instruction) (symbolic.Expr, bool) {
	if !v.isExact() {
		return v.nominal.merged(in)
	}
	var from []*ir.Block
	if in.Op == "phi" {
		for _, edge := range in.Incoming() {
			from = append(from, edge.From)
		}
	}
	operands := forwarded(in)
	if len(operands) < 2 || in.Op == "phi" && isHeader(in.Block) || slices.Contains(from, nil) {
		return symbolic.Expr{}, false
	}
	bounds := symbolic.Signed(v.bits(in.Type()))
	exceeds := func(o ir.Operand) bool { return v.Value(o).Range().Hi.Cmp(bounds.Hi) > 0 }
	if in.Type() == "ptr" || slices.ContainsFunc(operands, exceeds) {
		bounds = symbolic.Unsigned(v.bits(in.Type()))
	}
	return v.NewSymbol(Origin{Version: Version{Block: in.Block}, Value: in.Name}, bounds, func() []symbolic.Expr {
		values := make([]symbolic.Expr, len(operands))
		for i, o := range operands {
			values[i] = v.valueIn(o, bounds)
		}
		return v.extremum(in.Block, from, values)
	}).Expr(), true
}

// extremum makes a minimum or a maximum of two values that meet after a test of which is less.
// Any other values it returns as they are.
func (v *Values) extremum(meeting *ir.Block, from []*ir.Block, values []symbolic.Expr) []symbolic.Expr {
	fork := meeting.Dominator()
	if len(from) != 2 || fork == nil || len(fork.Succs) != 2 {
		return values
	}
	first, second := sideOf(from[0], meeting), sideOf(from[1], meeting)
	if first == nil || second == nil || first == second {
		return values
	}
	tests, whole := v.Edge(fork, first)
	if !whole || len(tests) != 1 || tests[0].Relation != Positive {
		return values
	}
	// The first value is taken if the gap is positive. Either way is right where the values are equal.
	matches := func(difference symbolic.Expr) bool {
		rest := Resolved(tests[0].Gap.Sub(difference))
		return rest.IsZero() || rest.Equal(symbolic.Int(1))
	}
	afterFork := func(s *symbolic.Symbol) bool { return !v.origins[s].Block.Dominates(fork) }
	named := []symbolic.Expr{values[0].Expand(afterFork), values[1].Expand(afterFork)}
	switch difference := values[1].Sub(values[0]); {
	case matches(difference):
		return []symbolic.Expr{symbolic.Min(named...)}
	case matches(difference.Neg()):
		return []symbolic.Expr{symbolic.Max(named...)}
	}
	return values
}

// sideOf returns the successor of a meeting's dominator through which control gets to one of its predecessors, or nil.
func sideOf(pred, meeting *ir.Block) *ir.Block {
	fork := meeting.Dominator()
	for _, succ := range fork.Succs {
		if succ == meeting && pred == fork || succ != meeting && len(succ.Preds) == 1 && succ.Dominates(pred) {
			return succ
		}
	}
	return nil
}

// agreed returns the value that all of a list have, if they do.
func agreed(values []symbolic.Expr) (symbolic.Expr, bool) {
	if len(values) == 0 || !all(values[1:], values[0].Equal) {
		return symbolic.Expr{}, false
	}
	return values[0], true
}
