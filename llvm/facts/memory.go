package facts

import (
	"slices"
	"strings"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// A Cell is a variable, a piece of memory, or the result of an accessor such as v.size().
type Cell struct {
	Reader *ir.Instruction // One of the loads or calls that read it.

	region  region
	address symbolic.Expr // In the exact reading. Zero for a variable, which never moves.
	atStart map[*ir.Block]Version
	changes map[*ir.Loop]bool
}

// A Version names one content of a cell by where it came about: at a write, or where ways with
// different contents meet. The function's entry is such a meeting, and so is the header of a loop
// that changes the cell. For a variable, versions are what SSA form would make of it.
type Version struct {
	Block *ir.Block
	Write *ir.Instruction // Nil for a meeting.
}

// cellOf returns what a load or an accessor reads.
func (f *Function) cellOf(reader *ir.Instruction) *Cell {
	pointer := reader.Operand(0)
	key, isVariable := pointer.Value, f.IsVariable(pointer.Value)
	var address symbolic.Expr
	if !isVariable {
		address = f.Exact().Value(pointer)
		key = reader.Callee() + reader.Type() + address.Key()
	}
	if c := f.cells[key]; c != nil {
		return c
	}
	c := &Cell{Reader: reader, address: address, atStart: map[*ir.Block]Version{}, changes: map[*ir.Loop]bool{}}
	if isVariable {
		c.Reader = f.Def(f.readsOf(pointer.Value)[0]) // The same one, whoever asks first.
	}
	if reader.IsCall() {
		c.region.tags = f.module.effectsOf(reader).reads
	} else {
		c.region = f.region(pointer.Value, f.Module.Size(reader.Type()), reader.Attachment("tbaa"))
	}
	if objects := c.region.objects; len(objects) > 0 && all(objects, f.isConstant) {
		c.region.tags = nil
	}
	f.cells[key] = c
	return c
}

// versionRead returns the version that a load or an accessor gets.
func (f *Function) versionRead(reader *ir.Instruction) Version {
	v, known := f.versions[reader]
	if !known {
		v = f.versionAt(f.cellOf(reader), reader.Block, slices.Index(reader.Block.Instructions, reader))
		f.versions[reader] = v
	}
	return v
}

// HoldsAfter reports whether a cell has a version at the end of a block.
func (f *Function) HoldsAfter(c *Cell, v Version, b *ir.Block) bool { return f.versionAfter(c, b) == v }

// ReadsSameAfter reports whether a load or an accessor would get the same value at the end of a block.
func (f *Function) ReadsSameAfter(reader *ir.Instruction, b *ir.Block) bool {
	return f.HoldsAfter(f.cellOf(reader), f.versionRead(reader), b)
}

// lastWrite returns the last write that may change the cell among the first instructions of a block.
func (f *Function) lastWrite(c *Cell, b *ir.Block, before int) *write {
	writes := f.writesOf(b)
	for i, w := range slices.Backward(writes) {
		if w.index < before && f.overlap(w.region, c.region) != disjoint {
			return &writes[i]
		}
	}
	return nil
}

func (f *Function) versionAt(c *Cell, b *ir.Block, before int) Version {
	if w := f.lastWrite(c, b, before); w != nil {
		return Version{b, w.in}
	}
	v, known := c.atStart[b]
	if !known {
		c.atStart[b] = Version{Block: b} // Only damaged input finds this.
		v = f.incoming(c, b)
		c.atStart[b] = v
	}
	return v
}

func (f *Function) versionAfter(c *Cell, b *ir.Block) Version {
	return f.versionAt(c, b, len(b.Instructions))
}

func isHeader(b *ir.Block) bool { return b.Loop != nil && b.Loop.Header == b }

func (f *Function) incoming(c *Cell, b *ir.Block) Version {
	met := Version{Block: b}
	if f.isIrreducible(b) || isHeader(b) && f.changesIn(c, b.Loop) {
		return met
	}
	preds := f.ForwardPreds(b)
	if len(preds) == 1 && f.lastWrite(c, preds[0], len(preds[0].Instructions)) == nil {
		preds = f.throughCleanup(preds[0], b)
	}
	var common Version
	for _, pred := range preds {
		v := f.versionAfter(c, pred)
		if common.Block != nil && v != common {
			return met
		}
		common = v
	}
	if common.Block == nil {
		return met
	}
	return common
}

// isIrreducible reports a block of a cycle that has several entries, which is no natural loop.
func (f *Function) isIrreducible(b *ir.Block) bool {
	return slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return f.rank[pred.Index] >= f.rank[b.Index] && !b.Dominates(pred) })
}

// throughCleanup returns the blocks from which control really goes through
// a block to the next. All ways out of a scope with variables meet in one
// block, and part again by a number that each has stored.
func (f *Function) throughCleanup(cleanup, next *ir.Block) []*ir.Block {
	dispatch, alone := cleanup.Terminator(), []*ir.Block{cleanup}
	if dispatch.Op != "switch" || !marks.CleanupTarget.Starts(dispatch.Operand(0).Value) || isHeader(cleanup) || f.isIrreducible(cleanup) {
		return alone
	}
	ways := slices.DeleteFunc(f.ForwardPreds(cleanup), func(pred *ir.Block) bool {
		last := pred.Instructions[max(len(pred.Instructions)-2, 0)]
		if last.Op != "store" || last.Operand(1).Value != marks.CleanupSlot {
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

// ForwardPreds returns the reachable blocks that lead to b, without those that close a loop.
func (f *Function) ForwardPreds(b *ir.Block) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(b.Preds), func(pred *ir.Block) bool { return f.rank[pred.Index] == 0 || b.Dominates(pred) })
}

func (f *Function) changesIn(c *Cell, l *ir.Loop) bool {
	changes, known := c.changes[l]
	if !known {
		changes = slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool { return f.lastWrite(c, b, len(b.Instructions)) != nil })
		c.changes[l] = changes
	}
	return changes
}
