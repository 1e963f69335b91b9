package hwloop

import (
	"fmt"
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// CounterBits is the width of the register in which a hardware loop counts, on Hexagon and on Cortex-M.
const CounterBits = 32

// deepestValue is how many operations a value is followed through.
const deepestValue = 4

// A Loop is a loop of the optimized IR, with what is needed to speak of it in the source's names.
type Loop struct {
	*facts.Loop // In the nominal reading.
	Names       *names.Names
}

// An ExitTest is the condition of a branch that leaves a loop. Any part may be missing.
type ExitTest struct {
	Condition *ir.Instruction
	Counter   *ir.Instruction // The header phi that one side of it is derived from.
	Name      loop.Expr       // The counter's.
	Bound     ir.Operand      // The other side.
}

// ExitTest takes a condition apart, which may be nil.
func (l Loop) ExitTest(condition *ir.Instruction) ExitTest {
	test := ExitTest{Condition: condition}
	if condition == nil || condition.Op != "icmp" {
		return test
	}
	sides := condition.Operands()
	for i, side := range sides {
		phi := l.Carrier(side.Value)
		if phi != nil && (test.Counter == nil || l.ConstantStep(test.Counter) == 0) {
			test.Counter, test.Bound, test.Name = phi, sides[len(sides)-1-i], l.Variable(phi.Name)
		}
	}
	return test
}

// Variable returns a value as the source writes it, if that is known.
func (l Loop) Variable(value string) loop.Expr { return l.Names.Value(l.IR.Function(), value) }

// Carrier returns the header phi that a value is derived from, or that takes it into the next iteration.
func (l Loop) Carrier(value string) *ir.Instruction {
	in := l.Inside(value)
	for depth := 0; in != nil && in.IsCast() && depth < deepestValue; depth++ {
		in = l.Inside(in.Operand(0).Value)
	}
	if in == nil {
		return nil
	}
	// Backends look through additions only, so to them `i | 3` is no counter.
	adds := slices.Contains([]string{"phi", "add", "sub", "getelementptr"}, in.Op)
	if phi := l.Addend(in.Name); phi != nil && adds {
		return phi
	}
	for _, phi := range l.IR.Phis() {
		if slices.Contains(l.Reads(phi), value) {
			return phi
		}
	}
	return nil
}

// ConstantStep returns the step of a header phi that advances by a constant, or 0.
func (l Loop) ConstantStep(phi *ir.Instruction) int64 {
	if step, counts := l.Step(phi); counts && step.IsConstant() {
		return step.Offset()
	}
	return 0
}

// Bits returns the width of a test's counter.
func (t ExitTest) Bits() int { return t.Counter.Block.Function.Module.Bits(t.Counter.Type()) }

// CounterText names a test's counter in a message.
func (t ExitTest) CounterText() string { return Quoted("the counter ", t.Name, "its counter") }

// BlameCounter rewords a no-counter reason if the test has no counter that a hardware loop could take the place of.
// It reports whether that is so.
func (l Loop) BlameCounter(reason *loop.Reason, test ExitTest) bool {
	if test.Counter == nil {
		l.blameUncountedTest(reason, test.Condition)
		return true
	}
	reason.Subjects = Known(test.Name)
	switch increment, additive := l.Increment(test.Counter); {
	case !additive && l.reloadOf(test.Counter) != nil:
		name := l.Names.Access(l.reloadOf(test.Counter))
		reason.Message, reason.Subjects = Quoted("", name, "the value that it tests")+" is loaded again in every iteration, so it is no counter", Known(name)
	case !additive:
		reason.Message = Quoted("", test.Name, "the value that it tests") + " does not advance by a constant"
	case !increment.IsConstant():
		step := l.Stride(increment.WithoutOffset(), l.Names)
		reason.Message, reason.Subjects = Quoted("the step ", step, "its step")+" is not a constant", Known(step)
	case test.Bits() > CounterBits:
		reason.Code = loop.WideCounter
		reason.Message = fmt.Sprintf("%s is %d bits wide; a hardware loop counts in %d", test.CounterText(), test.Bits(), CounterBits)
	default:
		return false
	}
	return true
}

// blameUncountedTest describes an exit test that has no counter on either side.
func (l Loop) blameUncountedTest(reason *loop.Reason, condition *ir.Instruction) {
	if condition == nil {
		return
	}
	if IsCombination(condition) {
		reason.Message = "its exit test combines several conditions"
		return
	}
	if load := l.behind(condition, "load", deepestValue); load != nil && load.Has("volatile") && l.StoresTo(load.Pointer()) {
		name := l.Names.Access(load)
		reason.Message, reason.Subjects = Quoted("", name, "the value that it tests")+" is volatile, so it is no counter", Known(name)
		return
	}
	written := l.Names.Expr(condition)
	reason.Subjects = Known(written)
	test := Quoted("the exit test ", written, "its exit test")
	if phi := l.behind(condition, "phi", deepestValue); l.ConstantStep(phi) != 0 {
		reason.Message = "as compiled, " + test + " does not compare " + Quoted("the counter ", l.Variable(phi.Name), "its counter") + " itself"
	} else {
		reason.Message = test + " reads no counter"
	}
}

// IsCombination reports a condition that is made of others, as `a && b` is.
func IsCombination(condition *ir.Instruction) bool {
	return condition.Op == "and" || condition.Op == "or" || condition.Op == "select"
}

// behind returns an instruction of the loop with this opcode that a value is computed from, not looking through memory or phis.
func (l Loop) behind(in *ir.Instruction, opcode string, depth int) *ir.Instruction {
	switch {
	case in == nil || depth == 0:
		return nil
	case in.Op == opcode:
		return in
	case in.Op == "load" || in.Op == "phi":
		return nil
	}
	for _, o := range in.Operands() {
		if found := l.behind(l.Inside(o.Value), opcode, depth-1); found != nil {
			return found
		}
	}
	return nil
}
