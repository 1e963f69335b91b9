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
	if phi, _ := e.derivation(value); phi != nil {
		return phi
	}
	if def := e.Def(value); def == nil || !e.origin.Contains(def.Block) {
		return nil
	}
	for _, phi := range e.origin.Phis() {
		if slices.ContainsFunc(phi.Operands(), func(o ir.Operand) bool { return o.Value == value }) {
			return phi
		}
	}
	return nil
}

// derivation follows a value back through conversions and additions to a phi of the loop's header.
// It also returns what was added on the way.
func (e explainer) derivation(value string) (phi *ir.Instruction, added []ir.Operand) {
	for in := e.Def(value); in != nil && e.origin.Contains(in.Block); {
		operands := in.Operands()
		switch {
		case in.Op == "phi" && in.Block == e.origin.Header:
			return in, added
		case in.Op == "add" && !e.isHeaderPhi(operands[0]) && e.isHeaderPhi(operands[1]):
			slices.Reverse(operands)
		case !in.IsCast() && !slices.Contains([]string{"add", "sub", "getelementptr"}, in.Op):
			return nil, nil
		}
		added = append(added, operands[1:]...)
		in = e.Def(operands[0].Value)
	}
	return nil, nil
}

func (e explainer) isHeaderPhi(o ir.Operand) bool {
	in := e.Def(o.Value)
	return in != nil && in.Op == "phi" && in.Block == e.origin.Header
}

// steps returns what is added to a phi in each iteration. ok is false if its next value is no such sum.
func (e explainer) steps(phi *ir.Instruction) (constant int64, variable []ir.Operand, ok bool) {
	for _, edge := range phi.Incoming() {
		if edge.From == nil || !e.origin.Contains(edge.From) {
			continue
		}
		root, added := e.derivation(edge.Value)
		if root != phi {
			return 0, nil, false
		}
		for _, term := range added {
			if n, isConstant := term.Int(); isConstant {
				constant += n
			} else {
				variable = append(variable, term)
			}
		}
	}
	return constant, variable, true
}

// constantStep returns the step of a phi that advances by a constant, or 0.
func (e explainer) constantStep(phi *ir.Instruction) int {
	if constant, variable, _ := e.steps(phi); len(variable) == 0 {
		return int(constant)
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
	_, steps, additive := e.steps(test.counter)
	unrolled, _ := loop.Find[loop.Unrolled](e.copy)
	switch width := e.Module.Bits(test.counter.Type()); {
	case !additive:
		reason.Message = quoted("", test.name, "the value that it tests") + " does not advance by a constant"
	case len(steps) > 0:
		step := e.spell(steps[0].Value)
		reason.Message, reason.Subjects = quoted("the step ", step, "its step")+" is not a constant", known(step)
	case width > wordBits:
		reason.Code, reason.Message = loop.WideCounter, fmt.Sprintf("%s is %d bits wide; the loop registers hold %d", counter, width, wordBits)
	case width > 1 && width < wordBits:
		reason.Message = fmt.Sprintf("%s is %d bits wide, so it is cut to that size before each test", counter, width)
	case unrolled.Factor > 1 && !unrolled.Full:
		reason.Message = fmt.Sprintf("unrolled ×%d and lost its counter", unrolled.Factor)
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
	if phi := e.behind(compare, "phi", deepestValue); phi != nil && phi.Block == e.origin.Header && e.constantStep(phi) != 0 {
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
