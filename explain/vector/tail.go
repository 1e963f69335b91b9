package vector

import (
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// epilogueWidth returns the lanes of the narrowest vector in the epilogue; interleaved accesses have more.
func epilogueWidth(body *ir.Block) int {
	width := 0
	for _, in := range body.Instructions {
		if v, ok := ir.Vector(valueType(in)); ok && in.Op != "shufflevector" && (width == 0 || v.Lanes < width) {
			width = v.Lanes
		}
		if step, err := strconv.Atoi(operand(in, 1)); err == nil && marks.NextVectorIndex.Starts(in.Name) {
			return step
		}
	}
	return width
}

// behind returns the blocks that soon follow the vector body, up to the next copy's checks.
func (p *planReader) behind() []*ir.Block {
	const nearby = 24 // Room for a vector epilogue with its checks, and an unrolled remainder.
	blocks := []*ir.Block{p.entry}
	if p.Loop != nil {
		blocks = slices.Clone(p.Loop.Blocks)
	}
	own := len(blocks)
	for i := 0; i < len(blocks) && len(blocks) < own+nearby; i++ {
		for _, next := range blocks[i].Succs {
			isVectorLoop := marks.VectorBody.Starts(next.Name) && next.Loop != nil && next.Loop.Header == next
			another := isVectorLoop || marks.VectorEntries.Starts(next.Name)
			if !another && !next.Dominates(p.entry) && !slices.Contains(blocks, next) {
				blocks = append(blocks, next)
			}
		}
	}
	return blocks[own:]
}

func (p *planReader) readTail() {
	behind := p.behind()
	p.plan.EarlyExit = slices.ContainsFunc(behind, func(b *ir.Block) bool { return marks.EarlyExits.Starts(b.Name) })
	if p.plan.Tail == loop.MaskedTail {
		return
	}
	for _, b := range behind {
		if marks.EpilogueBody.Starts(b.Name) && p.plan.EpilogueWidth == 0 {
			p.plan.EpilogueWidth = epilogueWidth(b)
		}
	}
	if p.plan.EpilogueWidth > 0 || p.keepsLast || p.continues(behind) {
		p.plan.Tail = loop.RemainderTail
	}
}

func (p *planReader) hasMaskedTail() bool {
	return p.Index.lastNamed(p.preheaders(), marks.RoundedUpCount) != nil || p.find(p.masksTail) != nil
}

// masksTail recognizes the mask that switches off the lanes past the end. The user's own comparisons have a place.
func (p *planReader) masksTail(in *ir.Instruction) bool {
	if callee := in.Callee(); strings.Contains(callee, ".get.active.lane.mask.") || strings.Contains(callee, ".get.vector.length.") {
		return true
	}
	if in.Op != "icmp" || !isVector(in) || !marks.LaneCounters.Starts(operand(in, 0)) {
		return false
	}
	return marks.TailCounters.Starts(operand(in, 0)) || place(in).Line == 0 || place(in) == p.Start
}

// continues reports whether the source loop's statements run again after the vector body, as other code than in it.
func (p *planReader) continues(behind []*ir.Block) bool {
	if p.Loop == nil && p.foldsRemainder() {
		return true
	}
	kinds := map[loop.Position][]string{}
	for _, in := range p.code {
		if at := place(in); at.Line > 0 && at != p.Start && (isVector(in) || in.Pointer() != "") {
			kinds[at] = append(kinds[at], in.Op+valueType(in))
		}
	}
	for _, b := range behind {
		inScalarLoop := b.Loop != nil && !b.Loop.Contains(p.entry)
		for _, in := range b.Instructions {
			seen := kinds[place(in)]
			if at, _ := p.frame(in); at.Line == 0 || seen == nil {
				continue
			}
			sameOperation := slices.ContainsFunc(seen, func(kind string) bool { return strings.HasPrefix(kind, in.Op) })
			accessAtOtherWidth := in.Pointer() != "" && sameOperation && !slices.Contains(seen, in.Op+valueType(in))
			if inScalarLoop || accessAtOtherWidth {
				return true
			}
		}
	}
	const nearest = 3 // The test is in the middle block, which only the unroller's exits can precede.
	return p.Index.lastNamed(behind[:min(len(behind), nearest)], marks.RemainderTest) != nil
}

// foldsRemainder reports whether straight-line code does one access both with full vectors and with fewer lanes.
func (p *planReader) foldsRemainder() bool {
	accesses := p.facts.Accesses(p.Code)
	return slices.ContainsFunc(p.streams(), func(full facts.Access) bool {
		return isVector(full.Instruction) && slices.ContainsFunc(accesses, func(a facts.Access) bool {
			return a.Store == full.Store && place(a.Instruction) == place(full.Instruction) && a.Size < full.Size
		})
	})
}
