package facts

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// topTests gives the block that starts the body, for each kind of loop that has its test at the top.
var topTests = []struct{ header, body marks.Prefix }{
	{marks.ForCondition, marks.ForBody},
	{marks.WhileCondition, marks.WhileBody},
	{marks.OpenMPCondition, marks.OpenMPBody},
}

// BodyStart finds the block after a lowered loop's own condition. It is the header if no condition comes first.
func BodyStart(l *ir.Loop) (*ir.Block, bool) {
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
