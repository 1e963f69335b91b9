package hexagon

import (
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/hwloop"
)

// exitTest finds the IR behind the branch that the hardware-loop pass looked at.
func (e explainer) exitTest(o obstacle) hwloop.ExitTest {
	if o.control == nil || e.origin == nil {
		return hwloop.ExitTest{}
	}
	var condition *ir.Instruction
	if b := e.Block(o.control.name); b != nil && e.origin.Contains(b) {
		if operands := b.Terminator().Operands(); len(operands) > 0 && b.Terminator().Op == "br" {
			condition = e.Def(operands[0].Value)
		}
	}
	// The backend splits a condition such as `a && b` into two branches.
	if o.compare != nil && strings.Contains(o.compare.opcode, "cmp") && (condition == nil || condition.Op != "icmp") {
		for _, in := range e.origins(o.compare) {
			if in.Op == "icmp" && e.origin.Contains(in.Block) {
				condition = in
			}
		}
	}
	return e.code.ExitTest(condition)
}

// missingCounter says why the exit test has no counter: the source has none, or the compiler lost it.
func (e explainer) missingCounter(reason *loop.Reason, o obstacle, test hwloop.ExitTest) {
	if o.control.holds("_locked") {
		reason.Message = "an atomic operation repeats until its store succeeds"
		return
	}
	if e.code.BlameCounter(reason, test) {
		if test.Counter == nil && test.Condition != nil && len(e.origin.Exiting()) > 1 {
			reason.Message += "; of several exits, only the last can be counted"
		}
		return
	}
	counter := test.CounterText()
	unrolled, _ := loop.Find[loop.Unrolled](e.copy)
	switch width := test.Bits(); {
	case width > 1 && width < hwloop.CounterBits:
		reason.Message = fmt.Sprintf("%s is %d bits wide, so it is cut to that size before each test", counter, width)
	case unrolled.Factor > 1 && !unrolled.Full:
		blameUnrolling(reason, unrolled.Factor, " and lost its counter")
	case o.beforeStep:
		reason.Message = "the compiled exit test reads " + counter + " before its step; the backend counts only a test after it"
	case o.postIncremented():
		reason.Message = counter + " was folded into a post-increment access"
	default:
		reason.Message = "the backend rewrote its exit test, which no longer reads " + counter
	}
}

// postIncremented reports whether the exit test reads an address that a load or store advances.
func (o obstacle) postIncremented() bool {
	return slices.ContainsFunc(o.control.instructions, func(in *instruction) bool {
		return strings.HasSuffix(in.opcode, "_pi") && o.compare.compares(in.result())
	})
}

// holds reports whether the block has an instruction whose opcode ends so.
func (b *block) holds(suffix string) bool {
	return slices.ContainsFunc(b.instructions, func(in *instruction) bool { return strings.HasSuffix(in.opcode, suffix) })
}
