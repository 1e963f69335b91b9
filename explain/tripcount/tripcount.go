// Package tripcount says how often a loop's body starts, in the source's names.
//
// It reads the lowered IR, where each variable still has its own storage and each operation still
// says whether it may wrap. Package facts gives each exit's test as a polynomial in the loop's counters.
// This package solves that for the number of passes, proves that nothing wraps on the way, and puts
// the result into the names that hold at the loop's entry. A count is stated only where it is proven.
package tripcount

import (
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A Counter counts the loops of one lowered module. It holds the lock of the module's facts while it works.
type Counter struct {
	facts  *facts.Module
	counts map[*ir.Loop]*count
}

// NewCounter reads a module that was lowered with full debug information and value names.
func NewCounter(lowered *facts.Module) *Counter {
	return &Counter{facts: lowered, counts: map[*ir.Loop]*count{}}
}

var unknown = loop.Trip{Kind: loop.Unknown}

// Trip returns the count of a loop of the module.
func (c *Counter) Trip(l *ir.Loop) loop.Trip {
	c.facts.Lock()
	defer c.facts.Unlock()
	if trip, ok := c.containerTrip(l); ok {
		return trip
	}
	if skipsCorners(l) {
		return loop.Trip{Kind: loop.Unknown, Shared: isShared(l)}
	}
	if isShared(l) {
		return c.sharedTrip(l)
	}
	if marks.OpenMPCondition.Starts(l.Header.Name) {
		if trip := c.fromPrecondition(l); trip.Known() {
			return trip
		}
	}
	counted := c.count(l)
	if len(counted.limits)+len(counted.unproven) == 0 {
		return unknown
	}
	n, _ := c.start(l)
	return n.write(counted)
}
