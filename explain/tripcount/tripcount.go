// Package tripcount says how often a loop's body starts, in the source's names.
//
// It follows the evolution of scalars in the lowered IR, where each variable
// still has its own storage and each operation still says whether it may wrap.
// A count is stated only where it is proven.
package tripcount

import (
	"loopls/explain/tripcount/symbolic"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// A Counter counts the loops of one lowered module. It is not safe for concurrent use.
type Counter struct {
	module    *ir.Module
	names     *names.Names
	functions map[*ir.Function]*function
	effects   map[string]effects
	aliases   map[[2]int]bool
	origins   map[*symbolic.Symbol]origin
}

// New reads a module that was lowered with full debug information and value names.
func New(lowered *ir.Module) *Counter {
	return &Counter{
		module: lowered, names: names.New(lowered), functions: map[*ir.Function]*function{},
		effects: map[string]effects{}, aliases: map[[2]int]bool{}, origins: map[*symbolic.Symbol]origin{},
	}
}

// NewCounter reads a module that was lowered with full debug information and value names.
func NewCounter(lowered *facts.Module) *Counter { return New(lowered.IR) }

var unknown = loop.Trip{Kind: loop.Unknown}

// Trip returns the count of a loop of the module.
func (c *Counter) Trip(l *ir.Loop) loop.Trip {
	f := c.function(l.Function())
	if trip, ok := f.containerTrip(l); ok {
		return trip
	}
	return f.write(l, f.count(l))
}
