package hexagon

import (
	"fmt"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// An exitTest is the IR behind the branch that the hardware-loop pass looked at. Any part may be missing.
type exitTest struct {
	compare *ir.Instruction // The condition.
	counter *ir.Instruction // The header phi that one side of it is derived from.
	name    loop.Expr       // The counter's.
	bound   ir.Operand      // The other side.
}

func (e explainer) exitTest(o obstacle) exitTest {
	var test exitTest
	if o.control == nil || e.origin == nil {
		return test
	}
	if b := e.Block(o.control.name); b != nil && e.origin.Contains(b) {
		if operands := b.Terminator().Operands(); len(operands) > 0 && b.Terminator().Op == "br" {
			test.compare = e.Def(operands[0].Value)
		}
	}
	// The backend splits a condition such as `a && b` into two branches.
	if o.compare != nil && strings.Contains(o.compare.opcode, "cmp") && (test.compare == nil || test.compare.Op != "icmp") {
		for _, in := range e.origins(o.compare) {
			if in.Op == "icmp" && e.origin.Contains(in.Block) {
				test.compare = in
			}
		}
	}
	if test.compare == nil || test.compare.Op != "icmp" {
		return test
	}
	sides := test.compare.Operands()
	for i, side := range sides {
		phi := e.carrier(side.Value)
		if phi != nil && (test.counter == nil || e.constantStep(test.counter) == 0) {
			test.counter, test.bound, test.name = phi, sides[len(sides)-1-i], e.spell(phi.Name)
		}
	}
	return test
}

// carrier returns the header phi that a value is derived from, or that takes it into the next iteration.
func (e explainer) carrier(value string) *ir.Instruction {
	in := e.evolution.Inside(value)
	for depth := 0; in != nil && in.IsCast() && depth < deepestValue; depth++ {
		in = e.evolution.Inside(in.Operand(0).Value)
	}
	if in == nil {
		return nil
	}
	// The backend looks through additions only, so to it `i | 3` is no counter.
	adds := slices.Contains([]string{"phi", "add", "sub", "getelementptr"}, in.Op)
	if phi := e.evolution.Addend(in.Name); phi != nil && adds {
		return phi
	}
	for _, phi := range e.origin.Phis() {
		if slices.Contains(e.evolution.Reads(phi), value) {
			return phi
		}
	}
	return nil
}

// constantStep returns the step of a header phi that advances by a constant, or 0.
func (e explainer) constantStep(phi *ir.Instruction) int64 {
	if step, counts := e.evolution.Step(phi); counts && step.IsConstant() {
		return step.Offset()
	}
	return 0
}

// missingCounter says why the exit test has no counter: the source has none, or the compiler lost it.
func (e explainer) missingCounter(reason *loop.Reason, o obstacle, test exitTest) {
	if o.control.holds("_locked") {
		reason.Message = "an atomic operation repeats until its store succeeds"
		return
	}
	if test.counter == nil {
		e.uncountedTest(reason, test.compare)
		return
	}
	counter := quoted("the counter ", test.name, "its counter")
	reason.Subjects = known(test.name)
	increment, additive := e.evolution.Increment(test.counter)
	unrolled, _ := loop.Find[loop.Unrolled](e.copy)
	switch width := e.Module.Bits(test.counter.Type()); {
	case !additive:
		reason.Message = quoted("", test.name, "the value that it tests") + " does not advance by a constant"
	case !increment.IsConstant():
		step := e.evolution.Stride(increment.WithoutOffset(), e.names)
		reason.Message, reason.Subjects = quoted("the step ", step, "its step")+" is not a constant", known(step)
	case width > wordBits:
		reason.Code, reason.Message = loop.WideCounter, fmt.Sprintf("%s is %d bits wide; the loop registers hold %d", counter, width, wordBits)
	case width > 1 && width < wordBits:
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

const (
	wordBits     = 32
	deepestValue = 4 // How many operations a value is followed through.
)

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

// uncountedTest describes an exit test that has no counter on either side.
func (e explainer) uncountedTest(reason *loop.Reason, compare *ir.Instruction) {
	if compare == nil {
		return
	}
	if slices.Contains([]string{"and", "or", "select"}, compare.Op) {
		reason.Message = "its exit test combines several conditions"
		return
	}
	condition := e.expression(compare)
	reason.Subjects = known(condition)
	test := quoted("the exit test ", condition, "its exit test")
	if phi := e.behind(compare, "phi", deepestValue); e.constantStep(phi) != 0 {
		reason.Message = "as compiled, " + test + " does not compare " + quoted("the counter ", e.spell(phi.Name), "its counter") + " itself"
	} else if len(e.origin.Exiting()) > 1 {
		reason.Message = test + " reads no counter; of several exits, only the last can be counted"
	} else {
		reason.Message = test + " reads no counter"
	}
}

// behind returns an instruction of the loop with this opcode that a value is computed from, not looking through memory or phis.
func (e explainer) behind(in *ir.Instruction, opcode string, depth int) *ir.Instruction {
	switch {
	case in == nil || depth == 0 || !e.origin.Contains(in.Block):
		return nil
	case in.Op == opcode:
		return in
	case in.Op == "load" || in.Op == "phi":
		return nil
	}
	for _, o := range in.Operands() {
		if found := e.behind(e.Def(o.Value), opcode, depth-1); found != nil {
			return found
		}
	}
	return nil
}
