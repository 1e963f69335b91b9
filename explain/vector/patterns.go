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
	return p.withMerged(all)
}

// withMerged adds the accesses of the source that have no instruction of their own. One wide load
// serves both p[2 * i] and p[2 * i + 1], and one store both arms of an if. They share that one's pattern.
func (p *planReader) withMerged(all []loop.Access) []loop.Access {
	var written []facts.Access
	p.askSource(func(source *facts.Loop) { written = slices.DeleteFunc(source.AllAccesses(), facts.Access.IsUniform) })
	for _, a := range written {
		item := loop.Access{Position: place(a.Instruction), Expr: p.spell(a.Instruction), Store: a.Store}
		listed := slices.ContainsFunc(all, func(b loop.Access) bool {
			return b.Store == item.Store && (b.Expr.Equal(item.Expr) || b.Position == item.Position)
		})
		if listed || !isPartOfObject(item.Expr) {
			continue
		}
		if pattern, ok := p.sharedPattern(a); ok {
			item.Pattern = pattern
			all = append(all, item)
		}
	}
	return all
}

// sharedPattern returns the pattern of the body's accesses that could stand for one of the source, if they agree.
func (p *planReader) sharedPattern(written facts.Access) (loop.Pattern, bool) {
	var patterns []loop.Pattern
	array := p.Names.Base(written.Instruction)
	for _, a := range p.accessed() {
		pattern := p.pattern(a)
		if a.Store == written.Store && pattern != loop.Uniform && array.Known() && p.base(a).Equal(array) {
			patterns = append(patterns, pattern)
		}
	}
	if len(slices.Compact(patterns)) != 1 {
		return "", false
	}
	step, isConstant := written.Step.Int64()
	isDense := written.IsRegular() && isConstant && max(step, -step) == written.Size
	return patterns[0], patterns[0] != loop.Contiguous || isDense || written.Change == facts.Computed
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
