package tripcount

import (
	"slices"
	"strings"

	"loopls/explain/tripcount/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// A cell is a variable, a piece of memory, or the result of an accessor such as v.size().
type cell struct {
	reader  *ir.Instruction // The first load or call seen to read it.
	term    names.Term
	reach   reach
	address symbolic.Expr

	atStart  map[*ir.Block]version
	changes  map[*ir.Loop]bool
	contents map[version]*symbolic.Symbol
}

// A version names one content of a cell by where it came about: at a write,
// or where ways with different contents meet. The function's entry is such a meeting.
type version struct {
	block *ir.Block
	write *ir.Instruction
}

// A write is an instruction that may change memory.
type write struct {
	in    *ir.Instruction
	index int // In its block.
	reach reach
}

func (f *function) writesOf(b *ir.Block) []write {
	writes, known := f.writes[b]
	if known {
		return writes
	}
	for i, in := range b.Instructions {
		pointer, single := written(in)
		switch {
		case in.Op == "store" && !in.Has("atomic"):
			writes = append(writes, write{in, i, f.reach(pointer, f.Module.Size(in.Type()), in.Attachment("tbaa"))})
		case single && in.IsCall():
			writes = append(writes, write{in, i, f.reach(pointer, 0, ir.Node{})})
		case f.isOpaque(in) && (in.Op != "load" || in.Has("atomic")):
			writes = append(writes, write{in, i, reach{tags: anything.writes}})
			if single {
				writes = append(writes, write{in, i, f.reach(pointer, 0, ir.Node{})})
			}
		case in.IsCall() && len(f.effectsOf(in).writes) > 0:
			writes = append(writes, write{in, i, reach{tags: f.effectsOf(in).writes}})
		}
		if in.IsCall() && !single && len(f.effectsOf(in).writes) > 0 {
			for _, arg := range in.Operands() {
				if lent := f.reach(arg.Value, 0, ir.Node{}); arg.Type == "ptr" && f.isPrivate(lent.base) {
					writes = append(writes, write{in, i, lent})
				}
			}
		}
	}
	f.writes[b] = writes
	return writes
}

// cellOf returns what a load or an accessor reads.
func (f *function) cellOf(reader *ir.Instruction) *cell {
	pointer := reader.Operand(0)
	address := f.value(pointer)
	key := reader.Callee() + reader.Type() + address.Key()
	c := f.cells[key]
	if c != nil {
		return c
	}
	c = &cell{
		reader: reader, term: f.names.Object(reader), address: address,
		atStart: map[*ir.Block]version{}, changes: map[*ir.Loop]bool{}, contents: map[version]*symbolic.Symbol{},
	}
	if reader.IsCall() {
		c.reach.tags = f.effectsOf(reader).reads
	} else {
		c.reach = f.reach(pointer.Value, f.Module.Size(reader.Type()), reader.Attachment("tbaa"))
	}
	if name, isGlobal := strings.CutPrefix(f.source(c.reach.base), "@"); isGlobal && isConstant(f.Module.Global(name)) {
		c.reach.tags = nil
	}
	f.cells[key] = c
	return c
}

func isConstant(global string) bool {
	kind, _, found := strings.Cut(global, " constant ")
	return found && !strings.Contains(kind, " global ")
}

// lastWrite returns the last write that may change the cell among the first instructions of a block.
func (f *function) lastWrite(c *cell, b *ir.Block, before int) *write {
	writes := f.writesOf(b)
	for i, w := range slices.Backward(writes) {
		if w.index < before && f.overlap(w.reach, c.reach) != disjoint {
			return &writes[i]
		}
	}
	return nil
}

func (f *function) versionAt(c *cell, b *ir.Block, before int) version {
	if w := f.lastWrite(c, b, before); w != nil {
		return version{b, w.in}
	}
	v, known := c.atStart[b]
	if !known {
		c.atStart[b] = version{block: b} // Only damaged input finds this.
		v = f.incoming(c, b)
		c.atStart[b] = v
	}
	return v
}

func (f *function) versionAfter(c *cell, b *ir.Block) version {
	return f.versionAt(c, b, len(b.Instructions))
}

func isHeader(b *ir.Block) bool { return b.Loop != nil && b.Loop.Header == b }

func (f *function) incoming(c *cell, b *ir.Block) version {
	met := version{block: b}
	if f.isTangled(b) || isHeader(b) && f.changesIn(c, b.Loop) {
		return met
	}
	preds := f.forwardPreds(b)
	if len(preds) == 1 && f.lastWrite(c, preds[0], len(preds[0].Instructions)) == nil {
		preds = f.throughCleanup(preds[0], b)
	}
	var common version
	for _, pred := range preds {
		v := f.versionAfter(c, pred)
		if common.block != nil && v != common {
			return met
		}
		common = v
	}
	if common.block == nil {
		return met
	}
	return common
}

// isTangled reports a block of a cycle that has several entries, which is no natural loop.
func (f *function) isTangled(b *ir.Block) bool {
	return slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return f.rank[pred.Index] >= f.rank[b.Index] && !b.Dominates(pred) })
}

// throughCleanup returns the blocks from which control really goes through
// a block to the next. All ways out of a scope with variables meet in one
// block, and part again by a number that each has stored.
func (f *function) throughCleanup(cleanup, next *ir.Block) []*ir.Block {
	dispatch, alone := cleanup.Terminator(), []*ir.Block{cleanup}
	if dispatch.Op != "switch" || !strings.HasPrefix(dispatch.Operand(0).Value, "%cleanup.dest") || isHeader(cleanup) || f.isTangled(cleanup) {
		return alone
	}
	ways := slices.DeleteFunc(f.forwardPreds(cleanup), func(pred *ir.Block) bool {
		last := pred.Instructions[max(len(pred.Instructions)-2, 0)]
		if last.Op != "store" || last.Operand(1).Value != "%cleanup.dest.slot" {
			return false
		}
		labels := dispatch.Labels()
		target := 1 + slices.IndexFunc(strings.Split(dispatch.Args, "\n")[1:], func(line string) bool {
			return strings.Contains(line, " i32 "+last.Operand(0).Value+",")
		})
		return target < len(labels) && labels[target] != next.Name
	})
	if len(ways) != 1 {
		return alone
	}
	return ways
}

func (f *function) forwardPreds(b *ir.Block) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(b.Preds), func(pred *ir.Block) bool { return f.rank[pred.Index] == 0 || b.Dominates(pred) })
}

func (f *function) changesIn(c *cell, l *ir.Loop) bool {
	changes, known := c.changes[l]
	if !known {
		changes = slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool { return f.lastWrite(c, b, len(b.Instructions)) != nil })
		c.changes[l] = changes
	}
	return changes
}

// read returns the value that a load or an accessor gets.
func (f *function) read(reader *ir.Instruction) symbolic.Expr {
	c := f.cellOf(reader)
	return f.content(c, f.versionAt(c, reader.Block, slices.Index(reader.Block.Instructions, reader)))
}

func (f *function) contentAfter(c *cell, b *ir.Block) symbolic.Expr {
	return f.content(c, f.versionAfter(c, b))
}

func (f *function) content(c *cell, v version) symbolic.Expr {
	if c.contents[v] == nil {
		bounds := f.typeRange(c)
		c.contents[v] = f.newSymbol(origin{cell: c, version: v}, bounds, func() []symbolic.Expr { return f.define(c, v, bounds) })
	}
	return c.contents[v].Expr()
}

// typeRange falls back on how the value is used for an extern variable, which has no debug information.
func (f *function) typeRange(c *cell) symbolic.Range {
	bits, class := f.Module.Bits(c.reader.Type()), c.term.Class()
	usedUnsigned := func(user *ir.Instruction) bool {
		return user.Op == "zext" || user.Op == "icmp" && strings.HasPrefix(predicate(user), "u")
	}
	if class == names.Unsigned || c.reader.Type() == "ptr" || class == names.Other && slices.ContainsFunc(f.Users(c.reader.Name), usedUnsigned) {
		return symbolic.Unsigned(bits)
	}
	return symbolic.Signed(bits)
}

func (f *function) define(c *cell, v version, bounds symbolic.Range) []symbolic.Expr {
	if v.write == nil {
		preds := f.forwardPreds(v.block)
		if isHeader(v.block) || f.isTangled(v.block) || len(preds) < 2 {
			return nil
		}
		values := make([]symbolic.Expr, len(preds))
		for i, pred := range preds {
			values[i] = f.contentAfter(c, pred)
		}
		return f.choose(v.block, preds, values)
	}
	w := f.lastWrite(c, v.block, slices.Index(v.block.Instructions, v.write)+1)
	if w == nil || w.in.Op != "store" || w.in.Type() != c.reader.Type() || f.overlap(w.reach, c.reach) != identical {
		return nil
	}
	return []symbolic.Expr{f.valueIn(w.in.Operand(0), bounds)}
}
