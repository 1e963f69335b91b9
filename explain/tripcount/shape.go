package tripcount

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// topTests gives the block that starts the body, for each kind of loop that has its test at the top.
var topTests = []struct{ header, body marks.Prefix }{
	{marks.ForCondition, marks.ForBody},
	{marks.WhileCondition, marks.WhileBody},
	{marks.OpenMPCondition, marks.OpenMPBody},
}

// bodyStart finds the block after the loop's own condition. It is the header if no condition comes first.
func bodyStart(l *ir.Loop) (*ir.Block, bool) {
	for _, kind := range topTests {
		if !kind.header.Is(l.Header.Name) {
			continue
		}
		for _, b := range l.Function().Blocks[l.Header.Index+1:] {
			if kind.body.Is(b.Name) {
				return b, l.Contains(b) && l.AlwaysRuns(b)
			}
			if kind.header.Is(b.Name) {
				break
			}
		}
		// Either for (;;), or a condition with a loop inside it.
		entersBody := func(b *ir.Block) bool { return len(b.Succs) == 2 && kind.body.Is(b.Succs[0].Name) }
		return l.Header, kind.body == marks.ForBody && !slices.ContainsFunc(l.Exiting(), entersBody)
	}
	return l.Header, true
}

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
