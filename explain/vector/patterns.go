package vector

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// patterns says how the body performs each load and store of the source.
func (p *planner) patterns() []loop.Access {
	var all []loop.Access
	accesses := p.accessed()
	if ahead := p.preheaders(); p.Loop != nil && len(ahead) > 0 {
		// Uniform loads are moved in front of the loop.
		hoisted := slices.DeleteFunc(p.accesses(ahead[0].Instructions), func(a access) bool { return a.store || !strings.HasPrefix(a.Block.Name, "vector.ph") })
		accesses = slices.Concat(hoisted, accesses)
	}
	for _, a := range accesses {
		at, _ := p.frame(a.Instruction)
		if at.Line == 0 || at == p.Start {
			at, _ = p.frame(p.def(a.pointer))
		}
		item := loop.Access{Position: at, Expr: p.spell(a.Instruction), Store: a.store, Pattern: p.pattern(a)}
		if (item.Pattern == loop.Uniform && item.Expr != "" || strings.ContainsAny(item.Expr, "[*.>")) && !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

func (p *planner) pattern(a access) loop.Pattern {
	_, form, _ := memoryOperation(a.Instruction)
	v, isVector := ir.Vector(a.kind)
	switch {
	case form != loop.Contiguous:
		return form
	case !isVector && p.isSameInAllLanes(a):
		return loop.Uniform
	case !isVector:
		return loop.LaneByLane
	case v.Lanes > p.plan.Width && !p.isDense(a):
		return loop.Strided
	}
	return loop.Contiguous
}

func (p *planner) isSameInAllLanes(a access) bool {
	if p.Loop != nil && a.isUniform() {
		return true
	}
	lanes := 0
	for _, b := range p.accessed() {
		if place(b.Instruction) == place(a.Instruction) && b.store == a.store && !b.address.equal(a.address) {
			lanes++
		}
	}
	return lanes < p.plan.Width-1
}

// isDense reports whether a wide access is used as it is, with no shuffle to pick or weave its lanes.
func (p *planner) isDense(a access) bool {
	weaves := func(in *ir.Instruction) bool {
		return in != nil && (in.Op == "shufflevector" || strings.Contains(in.Callee(), "interleave"))
	}
	if a.store {
		return !weaves(p.def(operand(a.Instruction, 0)))
	}
	return !slices.ContainsFunc(p.Function.Users(a.Name), weaves)
}
