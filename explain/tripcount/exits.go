package tripcount

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// exits returns the blocks that can leave the loop although all calls return.
func exits(l *ir.Loop) []*ir.Block {
	return slices.DeleteFunc(l.Exiting(), func(b *ir.Block) bool {
		if b.Terminator().Op == "invoke" {
			return l.Contains(b.Succs[0])
		}
		return all(b.Succs, func(succ *ir.Block) bool { return l.Contains(succ) || aborts(succ) })
	})
}

// aborts reports a block that ends in a failed assertion or a trap. A throw is an exit like return.
func aborts(b *ir.Block) bool {
	throws := func(in *ir.Instruction) bool { return strings.Contains(in.Callee(), "throw") }
	return b.Terminator().Op == "unreachable" && !slices.ContainsFunc(b.Instructions, throws)
}
