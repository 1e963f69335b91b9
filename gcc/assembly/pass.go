package assembly

import (
	"slices"

	"loopls/machine/asm"
)

// Pass returns one way round the loop, on average.
func (l *Loop) Pass() asm.Pass {
	blocks := make([]asm.Block, len(l.blocks))
	own := map[*Instruction]bool{}
	for _, in := range l.Own {
		own[in] = true
	}
	for i, b := range l.blocks {
		for _, in := range b.code {
			if own[in] {
				blocks[i].Instructions = append(blocks[i].Instructions, in.Text)
			}
		}
		for next, other := range l.blocks {
			if slices.Contains(b.succs, other.number) {
				blocks[i].Next = append(blocks[i].Next, next)
			}
		}
	}
	return asm.PassThrough(blocks, slices.Index(l.blocks, l.header))
}
