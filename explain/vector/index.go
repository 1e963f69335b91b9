package vector

import (
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// An Index keeps what the loops of one file share. It is not safe for concurrent use: see Fork.
type Index struct {
	lowered     *facts.Module
	vectorLines map[loop.Position]bool // The lines that use vector types or intrinsics, with no column.

	optimized map[*ir.Module]*facts.Module
	named     map[nameIn]*ir.Instruction
}

type nameIn struct {
	block *ir.Block
	name  marks.Prefix
}

// NewIndex indexes a lowered module.
func NewIndex(lowered *facts.Module) *Index {
	x := (&Index{lowered: lowered, vectorLines: map[loop.Position]bool{}}).Fork()
	for _, f := range lowered.IR.Functions {
		for _, b := range f.Blocks {
			for _, in := range b.Instructions {
				// Calling conventions pass a pair of floats as a vector.
				if isVector(in) && (valueType(in) != "<2 x float>" || isArithmetic(in) && !in.IsCall()) {
					x.vectorLines[lineOf(in)] = true
				}
			}
		}
	}
	return x
}

// Fork returns an Index for another goroutine, which shares what is known of the lowered module.
func (x *Index) Fork() *Index {
	return &Index{
		lowered: x.lowered, vectorLines: x.vectorLines,
		optimized: map[*ir.Module]*facts.Module{}, named: map[nameIn]*ir.Instruction{},
	}
}

func lineOf(in *ir.Instruction) loop.Position {
	at := place(in)
	return loop.Position{File: at.File, Line: at.Line}
}

// HasWrittenVectors reports whether an optimized loop computes with vectors that its author wrote.
func (x *Index) HasWrittenVectors(l *ir.Loop) bool {
	for in := range l.Instructions() {
		if isVector(in) && x.vectorLines[lineOf(in)] {
			return true
		}
	}
	return false
}

func (x *Index) factsOf(optimized *ir.Function) *facts.Function {
	if x.optimized[optimized.Module] == nil {
		x.optimized[optimized.Module] = facts.New(optimized.Module)
	}
	return x.optimized[optimized.Module].Function(optimized)
}

// lastNamed returns the last instruction with such a name in the first of the blocks that has one.
// It keeps its answers, since thousands of folded loops can share one block.
func (x *Index) lastNamed(blocks []*ir.Block, name marks.Prefix) *ir.Instruction {
	for _, b := range blocks {
		last, known := x.named[nameIn{b, name}]
		if !known {
			for _, in := range b.Instructions {
				if name.Starts(in.Name) {
					last = in
				}
			}
			x.named[nameIn{b, name}] = last
		}
		if last != nil {
			return last
		}
	}
	return nil
}
