package names

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// direction returns "load" or "store" for an instruction or intrinsic that is one, else "".
func direction(in *ir.Instruction) string {
	if in.Op == "load" || in.Op == "store" {
		return in.Op
	}
	switch callee := in.Callee(); {
	case !strings.HasPrefix(callee, "llvm."):
	case strings.Contains(callee, ".load") || strings.Contains(callee, ".gather"):
		return "load"
	case strings.Contains(callee, ".store") || strings.Contains(callee, ".scatter"):
		return "store"
	}
	return ""
}

// addressOf returns the pointer of a load or store, or of an intrinsic that acts as one.
func addressOf(in *ir.Instruction) string {
	if direction(in) == "store" {
		return in.Operand(1).Value
	}
	return in.Operand(0).Value
}

// lowerings returns the instructions with an opcode that clang lowered at a position.
func (n *Names) lowerings(p loop.Position, op string) []*ir.Instruction {
	n.Index()
	found := slices.DeleteFunc(slices.Clone(n.positions[p]), func(in *ir.Instruction) bool { return in.Op != op })
	if op != "load" && op != "store" {
		return found
	}
	// In a[i], clang places the read of a where it places the read of the element.
	return prefer(found, func(in *ir.Instruction) bool {
		slot := in.Block.Function.Def(addressOf(in))
		_, findsVariable := n.captured(in)
		return !findsVariable && (slot == nil || slot.Op != "alloca")
	})
}

// prefer narrows a list to those that pass a test, if any does.
func prefer(list []*ir.Instruction, test func(*ir.Instruction) bool) []*ir.Instruction {
	if len(list) > 1 && slices.ContainsFunc(list, test) {
		return slices.DeleteFunc(list, func(in *ir.Instruction) bool { return !test(in) })
	}
	return list
}

// agreed returns the spelling that all share, if they do.
func agreed(list []*ir.Instruction, spell func(*ir.Instruction) loop.Expr) loop.Expr {
	var shared loop.Expr
	for i, in := range list {
		if next := spell(in); i == 0 {
			shared = next
		} else if !next.Equal(shared) {
			return loop.Expr{}
		}
	}
	return shared
}

// origins returns the lowered instructions that in may descend from. A macro puts many at one position.
func (n *Names) origins(in *ir.Instruction) []*ir.Instruction {
	if in.Block.Function.Module == n.lowered {
		return []*ir.Instruction{in}
	}
	if in.Location == nil {
		return nil
	}
	op := direction(in)
	if op == "" {
		found := n.lowerings(in.Location.Position, in.Op)
		found = prefer(found, func(origin *ir.Instruction) bool { return origin.Callee() == in.Callee() })
		return prefer(found, func(origin *ir.Instruction) bool { return descends(in.Name, origin.Name) })
	}
	found, element, address := n.lowerings(in.Location.Position, op), in.Type(), addressOf(in)
	if op == "store" {
		element = in.Operand(0).Type
	}
	if v, ok := ir.Vector(element); ok {
		element = v.Element
	}
	sameType := func(origin *ir.Instruction) bool { return origin.Type() == element }
	// In a macro all shares one position, and the copy of a small struct becomes accesses that no lowered one stands for.
	if !slices.ContainsFunc(found, sameType) && slices.ContainsFunc(n.Calls(in.Location.Position), isBlockCopy) {
		return nil
	}
	found = prefer(found, sameType)
	return prefer(found, func(origin *ir.Instruction) bool { return descends(address, addressOf(origin)) })
}

func isBlockCopy(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "llvm.memcpy.") }

// descends reports whether a value's name is that of a lowered value, with the suffixes that passes append.
func descends(name, origin string) bool {
	rest, ok := strings.CutPrefix(name, origin)
	return ok && strings.Trim(origin, "%0123456789") != "" && (rest == "" || rest[0] == '.')
}

func (n *Names) access(in *ir.Instruction, aspect func(Term) loop.Expr) loop.Expr {
	if direction(in) == "" {
		return loop.Expr{}
	}
	if origins := n.origins(in); len(origins) > 0 {
		if e := agreed(origins, func(origin *ir.Instruction) loop.Expr { return aspect(n.Object(origin)) }); e.Known() {
			return e
		}
	}
	// Hoisting drops positions, but the address may still say it all.
	return aspect(n.part(n.place(in.Block.Function, addressOf(in), 0), in.Type()))
}

// survivor returns what the source calls an optimized instruction that keeps
// its meaning. Arithmetic does not: reassociation reuses its names and positions.
func (n *Names) survivor(in *ir.Instruction) Term {
	if in.Op == "phi" {
		return n.carried(in)
	}
	if in.Op != "load" && !in.IsCall() {
		return Term{}
	}
	origins := n.origins(in)
	if agreed(origins, func(origin *ir.Instruction) loop.Expr { return n.Object(origin).Expr }).IsZero() || origins[0].Callee() != in.Callee() {
		return Term{}
	}
	return n.Object(origins[0])
}

// carried returns the variable of a phi: the one that it is named after, or that its next value updates.
func (n *Names) carried(phi *ir.Instruction) Term {
	f := phi.Block.Function
	if slot, ok := marks.SlotOf(phi.Name); ok {
		for _, owner := range n.owners(phi) {
			if t, ok := n.storage(owner, slot); ok {
				return t
			}
		}
	}
	for _, edge := range phi.Incoming() {
		if next := f.Def(edge.Value); next != nil && next.Op != "phi" && slices.Contains(f.Users(phi.Name), next) {
			origins := n.origins(next)
			if agreed(origins, func(origin *ir.Instruction) loop.Expr { return n.updated(origin).Expr }).Known() {
				return n.updated(origins[0])
			}
		}
	}
	return Term{}
}

// owners returns the lowered functions whose variable a phi may be.
func (n *Names) owners(phi *ir.Instruction) []*ir.Function {
	f, inlinings := phi.Block.Function, marks.Inlinings(phi.Name)
	if inlinings == 0 {
		return []*ir.Function{f}
	}
	var owners []*ir.Function
	for _, user := range append([]*ir.Instruction{phi}, f.Users(phi.Name)...) {
		var frames []*ir.Location
		for frame := user.Location; frame != nil; frame = frame.InlinedAt {
			frames = append(frames, frame)
		}
		if len(frames) > inlinings {
			written := frames[len(frames)-1-inlinings].Function
			for _, candidate := range n.lowered.Functions {
				if candidate.Subprogram != nil && candidate.Subprogram.Position == written.Position {
					owners = append(owners, candidate)
				}
			}
		}
	}
	return owners
}

// updated returns x for a lowered instruction that lies between a read of x and a store to x.
func (n *Names) updated(in *ir.Instruction) Term {
	f := in.Block.Function
	for last, depth := in, 0; len(f.Users(last.Name)) > 0 && depth < maxDepth; depth++ {
		if last = f.Users(last.Name)[0]; last.Op == "store" {
			if target := n.Object(last); n.reads(in, target.Expr, 0) {
				return target
			}
		}
	}
	return Term{}
}

func (n *Names) reads(in *ir.Instruction, object loop.Expr, depth int) bool {
	const maxOperators = 4
	if in.Op == "load" {
		return n.Object(in).Expr.Equal(object)
	}
	return depth < maxOperators && slices.ContainsFunc(in.Operands(), func(o ir.Operand) bool {
		source := in.Block.Function.Def(o.Value)
		return source != nil && n.reads(source, object, depth+1)
	})
}

// Fork returns Names for another goroutine, which shares the index.
func (n *Names) Fork() *Names {
	n.Index()
	fork := New(n.lowered)
	fork.positions, fork.isLibrary = n.positions, n.isLibrary
	return fork
}

// Index does now what the first question by position would.
func (n *Names) Index() {
	if n.positions != nil {
		return
	}
	n.positions = map[loop.Position][]*ir.Instruction{}
	for _, f := range n.lowered.Functions {
		for _, b := range f.Blocks {
			for _, in := range b.Instructions {
				if in.Location != nil && in.Location.Line > 0 {
					n.positions[in.Location.Position] = append(n.positions[in.Location.Position], in)
				}
			}
		}
	}
}
