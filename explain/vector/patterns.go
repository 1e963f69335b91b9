package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// patterns says how the body performs each load and store of the source.
func (p *planReader) patterns() []loop.Access {
	var all []loop.Access
	accesses := p.accessed()
	if ahead := p.preheaders(); p.Loop != nil && len(ahead) > 0 {
		// Uniform loads are moved in front of the loop.
		hoisted := slices.DeleteFunc(p.facts.Accesses(ahead[0].Instructions), func(a facts.Access) bool {
			return a.Store || !marks.VectorPreheader.Starts(a.Block.Name)
		})
		accesses = slices.Concat(hoisted, accesses)
	}
	for _, a := range accesses {
		at, _ := p.frame(a.Instruction)
		if at.Line == 0 || at == p.Start {
			at, _ = p.frame(p.Function.Def(a.Target))
		}
		item := loop.Access{Position: at, Expr: p.spell(a.Instruction), Store: a.Store, Pattern: p.pattern(a)}
		worthShowing := item.Pattern == loop.Uniform && item.Expr.Known() || isPartOfObject(item.Expr)
		if worthShowing && !slices.ContainsFunc(all, item.Equal) {
			all = append(all, item)
		}
	}
	return all
}

// isPartOfObject tells an element or a member from a plain variable.
func isPartOfObject(access loop.Expr) bool {
	switch access.Op {
	case loop.OpIndex, loop.OpDereference, loop.OpMember, loop.OpArrow:
		return true
	case loop.OpVerbatim:
		return strings.ContainsAny(access.Text, "[*.>")
	default:
		return slices.ContainsFunc(access.Operands, isPartOfObject)
	}
}

func (p *planReader) pattern(a facts.Access) loop.Pattern {
	v, isVector := ir.Vector(a.Moved)
	switch {
	case a.Addressing == ir.Scattered:
		return loop.Gathered
	case a.Addressing == ir.Strided:
		return loop.Strided
	case !isVector && p.isSameInAllLanes(a):
		return loop.Uniform
	case !isVector:
		return loop.LaneByLane
	case v.Lanes > p.plan.Width && !p.isDense(a):
		return loop.Strided
	}
	return loop.Contiguous
}

func (p *planReader) isSameInAllLanes(a facts.Access) bool {
	if p.Loop != nil && a.IsUniform() {
		return true
	}
	lanes := 0
	for _, b := range p.accessed() {
		if place(b.Instruction) == place(a.Instruction) && b.Store == a.Store && !b.Address.Equal(a.Address) {
			lanes++
		}
	}
	return lanes < p.plan.Width-1
}

// isDense reports whether a wide access is used as it is, with no shuffle to pick or weave its lanes.
func (p *planReader) isDense(a facts.Access) bool {
	weaves := func(in *ir.Instruction) bool {
		return in != nil && (in.Op == "shufflevector" || strings.Contains(in.Callee(), "interleave"))
	}
	if a.Store {
		return !weaves(p.Function.Def(operand(a.Instruction, 0)))
	}
	return !slices.ContainsFunc(p.Function.Users(a.Name), weaves)
}
