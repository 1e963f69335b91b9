package facts

import (
	"slices"

	"loopls/llvm/ir"
)

// This file finds where a plain variable is live: where some way leads to a read of it before any assignment.

// Carries reports whether an iteration of a loop may read a variable before it assigns to it.
func (f *Function) Carries(l *ir.Loop, variable string) bool {
	return isLive(variable, []*ir.Block{l.Header}, l.Contains)
}

// IsLiveAfter reports whether the function may read the value that a loop leaves in a variable.
func (f *Function) IsLiveAfter(l *ir.Loop, variable string) bool {
	var exits []*ir.Block
	for _, b := range l.Exiting() {
		exits = append(exits, slices.DeleteFunc(slices.Clone(b.Succs), l.Contains)...)
	}
	return isLive(variable, exits, func(*ir.Block) bool { return true })
}

// isLive searches from the starts of some blocks, through those that it may enter.
func isLive(variable string, starts []*ir.Block, mayEnter func(*ir.Block) bool) bool {
	seen := map[*ir.Block]bool{}
	for work := starts; len(work) > 0; work = work[1:] {
		b := work[0]
		if seen[b] || !mayEnter(b) {
			continue
		}
		seen[b] = true
		first := slices.IndexFunc(b.Instructions, func(in *ir.Instruction) bool { return in.Pointer() == variable })
		if first < 0 {
			work = append(work, b.Succs...)
		} else if b.Instructions[first].Op == "load" {
			return true
		}
	}
	return false
}
