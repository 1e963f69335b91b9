package vector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Shape is the size of a vector loop: lanes, and vectors in each iteration.
type Shape struct {
	Width, Interleave int
	Scalable          bool
}

// A planner reads one vector loop.
type planner struct {
	*study
	plan  loop.Vectorized
	entry *ir.Block // The first block of the vector body.
	trip  sum       // The scalar loop's count, where the code computes it.
	dead  *loop.Warning

	distinct []access
}

// Plan reads from a copy's code how it was vectorized, and what is wrong with that.
func Plan(c Input, shape Shape) (loop.Vectorized, []loop.Warning) {
	p := planner{study: newStudy(c)}
	p.plan = loop.Vectorized{Width: shape.Width, Interleave: shape.Interleave, Scalable: shape.Scalable, Tail: loop.NoTail, Folded: c.Loop == nil}
	if c.Loop != nil {
		p.entry = c.Loop.Header
	} else if !p.findFolded() {
		return p.plan, p.vanished()
	}
	p.plan.HVX = isHVX(c.Function, p.bits())
	p.plan.MinTrip = p.elements()
	p.readTrip()
	p.readTail()
	p.readChecks()
	p.readScopes()
	p.readCarried()
	p.plan.Accesses = p.patterns()
	return p.plan, p.warnings()
}

func (p *planner) elements() int { return p.plan.Width * p.plan.Interleave }

// findFolded narrows straight-line code to the blocks that were the vector body.
func (p *planner) findFolded() bool {
	inBody := func(in *ir.Instruction) bool {
		return strings.HasPrefix(in.Block.Name, "vector.body") || strings.HasPrefix(in.Block.Name, "pred.")
	}
	first := p.find(func(in *ir.Instruction) bool {
		return inBody(in) || isVector(in) && !strings.HasPrefix(in.Block.Name, "vec.epilog")
	})
	if first = cmp.Or(first, p.find(isVector)); first == nil {
		return false
	}
	p.entry = first.Block
	p.code = slices.DeleteFunc(slices.Clone(p.code), func(in *ir.Instruction) bool {
		return in.Block != p.entry && !inBody(in) || !isVector(in) && p.isRemainderOf(in)
	})
	return true
}

// isRemainderOf reports whether a scalar access repeats one that the folded body does as a vector.
func (p *planner) isRemainderOf(scalar *ir.Instruction) bool {
	return slices.ContainsFunc(p.Code, func(in *ir.Instruction) bool { return in.Op == scalar.Op && place(in) == place(scalar) && isVector(in) })
}

// epilogueWidth returns the lanes of the narrowest vector in the epilogue; interleaved accesses have more.
func epilogueWidth(body *ir.Block) int {
	width := 0
	for _, in := range body.Instructions {
		if v, ok := ir.Vector(valueType(in)); ok && in.Op != "shufflevector" && (width == 0 || v.Lanes < width) {
			width = v.Lanes
		}
		if step, err := strconv.Atoi(operand(in, 1)); err == nil && strings.HasPrefix(in.Name, "%index.next") {
			return step
		}
	}
	return width
}

// preheaders returns the blocks from the last check to the vector body, nearest first.
func (p *planner) preheaders() []*ir.Block {
	var blocks []*ir.Block
	if p.Loop == nil {
		blocks = append(blocks, p.entry)
	}
	for b := p.entry; !strings.HasPrefix(b.Name, "vector.ph") || strings.Contains(b.Name, ".new"); {
		b = b.Dominator()
		// The unroller puts branches of its own between them.
		if b == nil || len(blocks) > maxPreheaders || len(b.Succs) > 1 && (p.Unrolled == 1 || p.isCheck(b)) {
			break
		}
		blocks = append(blocks, b)
	}
	return blocks
}

const maxPreheaders = 3

// behind returns the blocks that soon follow the vector body, up to the next copy's checks.
func (p *planner) behind() []*ir.Block {
	const nearby = 24
	blocks := []*ir.Block{p.entry}
	if p.Loop != nil {
		blocks = slices.Clone(p.Loop.Blocks)
	}
	own := len(blocks)
	for i := 0; i < len(blocks) && len(blocks) < own+nearby; i++ {
		for _, next := range blocks[i].Succs {
			another := slices.ContainsFunc([]string{"vector.ph", "vector.memcheck", "iter.check"}, func(prefix string) bool {
				return strings.HasPrefix(next.Name, prefix)
			})
			another = another || strings.HasPrefix(next.Name, "vector.body") && next.Loop != nil && next.Loop.Header == next
			if !another && !next.Dominates(p.entry) && !slices.Contains(blocks, next) {
				blocks = append(blocks, next)
			}
		}
	}
	return blocks[own:]
}

// named returns the last instruction with such a name in the first of the blocks that has one.
// It keeps its answers, since thousands of folded loops can share one block.
func (p *planner) named(blocks []*ir.Block, prefix string) *ir.Instruction {
	for _, b := range blocks {
		last, known := p.Index.named[nameIn{b, prefix}]
		if !known {
			for _, in := range b.Instructions {
				if strings.HasPrefix(in.Name, prefix) {
					last = in
				}
			}
			p.Index.named[nameIn{b, prefix}] = last
		}
		if last != nil {
			return last
		}
	}
	return nil
}

type nameIn struct {
	block  *ir.Block
	prefix string
}

// readTrip finds the count from which the vector loop's own count is rounded down.
func (p *planner) readTrip() {
	rounded := p.named(p.preheaders(), "%n.vec")
	if rounded == nil || rounded.Op != "and" && rounded.Op != "sub" {
		return
	}
	p.trip = p.raw(operand(rounded, 0))
	// With gaps in its accesses, the vector loop leaves a whole vector's worth over rather than nothing.
	if rest := p.def(operand(rounded, 1)); rounded.Op == "sub" && rest != nil && rest.Op == "select" {
		p.plan.MinTrip++
	}
}

func (p *planner) readTail() {
	behind := p.behind()
	p.plan.EarlyExit = slices.ContainsFunc(behind, func(b *ir.Block) bool {
		return strings.HasPrefix(b.Name, "vector.early.exit") || strings.HasPrefix(b.Name, "middle.split")
	})
	if p.named(p.preheaders(), "%n.rnd.up") != nil || p.find(p.masksTail) != nil {
		p.plan.Tail, p.plan.MinTrip = loop.MaskedTail, 1
		return
	}
	for _, b := range behind {
		if strings.HasPrefix(b.Name, "vec.epilog.vector.body") && p.plan.EpilogueWidth == 0 {
			p.plan.EpilogueWidth = epilogueWidth(b)
		}
	}
	if p.plan.EpilogueWidth > 0 || p.plan.MinTrip > p.elements() || p.continues(behind) {
		p.plan.Tail = loop.RemainderTail
	}
}

// masksTail recognizes the mask that switches off the lanes past the end. The user's own comparisons have a place.
func (p *planner) masksTail(in *ir.Instruction) bool {
	if callee := in.Callee(); strings.Contains(callee, ".get.active.lane.mask.") || strings.Contains(callee, ".get.vector.length.") {
		return true
	}
	if in.Op != "icmp" || !isVector(in) || !strings.HasPrefix(operand(in, 0), "%vec.i") {
		return false
	}
	return strings.HasPrefix(operand(in, 0), "%vec.iv") || place(in).Line == 0 || place(in) == p.Start
}

// continues reports whether the source loop's statements run again after the vector body, as other code than in it.
func (p *planner) continues(behind []*ir.Block) bool {
	if p.Loop == nil && p.foldsRemainder() {
		return true
	}
	kinds := map[loop.Position][]string{}
	for _, in := range p.code {
		if at := place(in); at.Line > 0 && at != p.Start && (isVector(in) || pointerOf(in) != "") {
			kinds[at] = append(kinds[at], in.Op+valueType(in))
		}
	}
	for _, b := range behind {
		inScalarLoop := b.Loop != nil && !b.Loop.Contains(p.entry)
		for _, in := range b.Instructions {
			seen := kinds[place(in)]
			if at, _ := p.frame(in); at.Line > 0 && seen != nil && (inScalarLoop || pointerOf(in) != "" && !slices.Contains(seen, in.Op+valueType(in)) &&
				slices.ContainsFunc(seen, func(kind string) bool { return strings.HasPrefix(kind, in.Op) })) {
				return true
			}
		}
	}
	return p.named(behind[:min(len(behind), 3)], "%cmp.n") != nil
}

// foldsRemainder reports whether straight-line code does one access both with full vectors and with fewer lanes.
func (p *planner) foldsRemainder() bool {
	accesses := p.accesses(p.Code)
	return slices.ContainsFunc(p.streams(), func(full access) bool {
		return isVector(full.Instruction) && slices.ContainsFunc(accesses, func(a access) bool {
			return a.store == full.store && place(a.Instruction) == place(full.Instruction) && a.size() < full.size()
		})
	})
}

func (p *planner) readCarried() {
	if p.Loop == nil {
		return
	}
	for _, phi := range p.Loop.Phis() {
		carried := loop.Carried{Kind: "recurrence"}
		if strings.HasPrefix(phi.Name, "%vec.phi") {
			c := p.cycle(phi)
			carried = loop.Carried{Kind: "reduction", Operation: c.operation, Ordered: c.strictStep() != nil && !isVector(phi)}
		} else if !strings.HasPrefix(phi.Name, "%vector.recur") {
			continue
		}
		if carried.Variable = cmp.Or(p.variable(phi), p.reducedInRemainder(carried.Operation)); !slices.Contains(p.plan.Carried, carried) {
			p.plan.Carried = append(p.plan.Carried, carried)
		}
	}
}

// reducedInRemainder names the variable that the scalar loop reduces by an operation, if there is just one.
func (p *planner) reducedInRemainder(operation string) string {
	if p.Remainder == nil || operation == mixed {
		return ""
	}
	c := p.Input
	c.Loop, c.Unrolled = p.Remainder, p.RemainderUnrolled
	scalar := newStudy(c)
	if same := slices.DeleteFunc(scalar.cycles(), func(c cycle) bool { return c.operation != operation }); len(same) == 1 {
		return scalar.variable(same[0].phi)
	}
	return ""
}
