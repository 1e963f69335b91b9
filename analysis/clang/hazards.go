package clang

import (
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/machine/cost"
)

// This file finds, in the optimized IR, what makes a loop wait and what llvm-mca takes for free.

// mispredictions returns how many of a loop's own branches go the unexpected way in one pass.
func mispredictions(l *ir.Loop) (count float64) {
	for _, b := range l.Blocks {
		if branch := b.Terminator(); b.Loop == l && len(b.Succs) > 1 && !slices.Contains(l.Exiting(), b) {
			count += missRate(l, l.Function().Def(branch.Operand(0).Value))
		}
	}
	return count
}

// missRate judges a branch by its condition, which is nil for a parameter.
func missRate(l *ir.Loop, condition *ir.Instruction) float64 {
	if !dependsOnData(l, condition, map[*ir.Instruction]bool{}) {
		return 0 // A pattern in the counter is learned.
	}
	isRunningValue := func(o ir.Operand) bool {
		def := l.Function().Def(o.Value)
		return def != nil && def.Op == "phi" && l.Contains(def.Block)
	}
	isComparison := condition.Op == "icmp" || condition.Op == "fcmp"
	if isComparison && slices.ContainsFunc(condition.Operands(), isRunningValue) {
		return 0 // A new minimum or maximum is rare.
	}
	return cost.DataMissRate
}

// dependsOnData reports whether a value is computed from something that the loop loads.
func dependsOnData(l *ir.Loop, in *ir.Instruction, seen map[*ir.Instruction]bool) bool {
	if in == nil || seen[in] || !l.Contains(in.Block) {
		return false
	}
	seen[in] = true
	return in.Op == "load" || slices.ContainsFunc(in.Operands(), func(o ir.Operand) bool {
		return dependsOnData(l, l.Function().Def(o.Value), seen)
	})
}

const cacheLineBytes = 64

// newBytes returns how much memory one pass through a loop brings into the cache. Accesses at a constant distance share theirs.
// A stride that only a run can tell is taken for a row's if there is a loop around, since that walks down a column.
func newBytes(l *ir.Loop) (bytes int64) {
	known := facts.New(l.Function().Module).Function(l.Function())
	moving := lists.Filter(known.Nominal(l).AllAccesses(), func(a facts.Access) bool { return a.IsRegular() && !a.IsUniform() })
	for _, stream := range lists.GroupBy(moving, func(a facts.Access) string { return a.Address.WithoutOffset().Key() }) {
		lines := int64(len(lists.GroupBy(stream, func(a facts.Access) int64 { return a.Address.Offset() })))
		if step, isConstant := stream[0].Step.Int64(); isConstant {
			bytes += min(max(step, -step), lines*cacheLineBytes)
		} else if l.Parent != nil {
			bytes += lines * cacheLineBytes
		}
	}
	return bytes
}
