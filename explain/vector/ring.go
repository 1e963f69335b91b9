package vector

import (
	"math/bits"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/loop"
)

// ringIndex finds a subscript such as `i % 512`. clang bets that it never wraps, and gives up without a word
// when the count shows that it does (LoopVectorizePass::processLoop, on run-time checks that are known to fail).
func (e *explainer) ringIndex() *loop.Reason {
	if len(e.Symptoms) > 0 {
		return nil
	}
	for _, a := range e.accessed() {
		if e.wraps(e.facts.Inside(a.Target), 0) {
			clause := "the index of " + e.mention(a, "an access") + " wraps around"
			r := e.blameClause(a.Instruction, loop.Stride, clause, "; clang's vector code would be right only until it does", e.spell(a.Instruction))
			return detailed(r, loop.WrappingIndex)
		}
	}
	return nil
}

// wraps reports whether an address is computed from the low bits of a counter.
func (e *explainer) wraps(in *ir.Instruction, depth int) bool {
	const (
		maxDepth = 8  // A subscript has a few operators.
		intBits  = 32 // An index as wide as an int is not meant to wrap.
	)
	if in == nil || depth > maxDepth || in.Op == "phi" || in.Op == "load" || in.IsCall() {
		return false
	}
	kept := intBits
	switch in.Op {
	case "and":
		// Unrolling clears the lowest bits of the mask.
		if mask, ok := in.Operand(1).Int(); ok && mask > 0 && bits.OnesCount64(uint64(mask|(mask-1))+1) == 1 {
			kept = bits.Len64(uint64(mask))
		}
	case "zext", "sext":
		kept = e.Function.Module.Bits(in.Operand(0).Type)
	}
	if kept < intBits && e.facts.ChangeOf(operand(in, 0)) == facts.Stepping {
		return true
	}
	return slices.ContainsFunc(in.Operands(), func(o ir.Operand) bool { return e.wraps(e.facts.Inside(o.Value), depth+1) })
}

// goesRound reports a cycle that counts up and starts again: `k = (k + 1) % n`, or `if (++k == n) k = 0`.
func (c cycle) goesRound() bool {
	restarts := func(in *ir.Instruction) bool {
		return in.Op == "urem" || in.Op == "srem" || in.Op == "select" && (operand(in, 1) == "0" || operand(in, 2) == "0")
	}
	counts := func(in *ir.Instruction) bool { return in.Op == "add" && operand(in, 1) == "1" }
	other := func(in *ir.Instruction) bool { return !restarts(in) && !counts(in) && in.Op != "icmp" && !in.IsCast() }
	return slices.ContainsFunc(c.steps, restarts) && slices.ContainsFunc(c.steps, counts) && !slices.ContainsFunc(c.steps, other)
}
