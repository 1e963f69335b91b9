package vector

import (
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/machine/target"
	"loopls/toolchain/flags"
)

// Copy is Input.
type Copy = Input

// Written is Index.
type Written = Index

// NewWritten is NewIndex.
func NewWritten(lowered *ir.Module) *Index { return NewIndex(facts.New(lowered)) }

// ReadBuild is Command.Summary.
func ReadBuild(args []string, triple string) flags.Summary {
	return flags.Summarize(args, target.Of(triple))
}

func (c Input) upgraded() Input {
	if c.Index == nil {
		c.Flags, c.Index = c.Build, c.Written
	}
	return c
}
