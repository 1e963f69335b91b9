package fate

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loopmeta"
	"loopls/remarks"
)

var idioms = []string{"memset", "memcpy", "memmove", "memset_pattern16", "strlen", "wcslen", "ctlz", "cttz"}

// idiomCalls returns the calls that do the loop's work beside it, where the source has none.
func (j *joiner) idiomCalls(c *Fate) (calls []string) {
	for _, in := range c.Outside {
		name := remarks.CallName(in.Callee())
		if slices.Contains(idioms, name) && (in.Location.InlinedAt == c.InlinedAt && !c.sourceCalls(name) || j.claims.inlinedIdioms[in.Location.Position]) {
			calls = append(calls, name)
		}
	}
	if c.Loop == nil && slices.ContainsFunc(c.Outside, readsCRCTable) {
		calls = append(calls, crcTable)
	}
	if c.Loop == nil && j.countsBits(c) {
		calls = append(calls, popcount)
	}
	return calls
}

func (c *Fate) sourceCalls(name string) bool {
	for _, instance := range c.Source.Instances {
		if instance.Loop == nil {
			return true
		}
		for in := range instance.Loop.Instructions() {
			if remarks.CallName(in.Callee()) == name {
				return true
			}
		}
	}
	return false
}

// The idioms that are no call. clang makes no remark on them.
const (
	popcount = "popcount"
	crcTable = "a CRC table"
)

// readsCRCTable finds the look-up with which clang 22 does eight steps of a bitwise CRC.
func readsCRCTable(in *ir.Instruction) bool {
	return in.Op == "getelementptr" && marks.CRCTable.Starts(in.Operand(0).Value)
}

// countsBits reports a vanished loop that became a population count. That has no position and no
// remark, so it is known by the loop's step, `x &= x - 1`, and by a count that the source does not call.
func (j *joiner) countsBits(c *Fate) bool {
	if !slices.ContainsFunc(c.Source.Instances, clearsLowestBit) {
		return false
	}
	holders := j.optimized.Functions
	if c.Function != nil {
		holders = []*ir.Function{c.Function}
	}
	return slices.ContainsFunc(holders, func(f *ir.Function) bool {
		return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return slices.ContainsFunc(b.Instructions, c.isMadeCount) })
	})
}

func (c *Fate) isMadeCount(in *ir.Instruction) bool {
	placedElsewhere := in.Location != nil && in.Location.Line > 0 && in.Location.Function.Position != c.Source.Function.Position
	return remarks.CallName(in.Callee()) == "ctpop" && !placedElsewhere && !c.sourceCalls("ctpop")
}

func clearsLowestBit(instance loopmeta.Instance) bool {
	if instance.Loop == nil {
		return false
	}
	isDecrement := func(o ir.Operand) bool {
		in := instance.Function.Def(o.Value)
		return in != nil && (in.Op == "sub" && in.Operand(1).Value == "1" || in.Op == "add" && in.Operand(1).Value == "-1")
	}
	for in := range instance.Loop.Instructions() {
		if in.Op == "and" && slices.ContainsFunc(in.Operands(), isDecrement) {
			return true
		}
	}
	return false
}
