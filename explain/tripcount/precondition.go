package tripcount

import (
	"slices"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A precondition is what clang lowers in front of a loop under an OpenMP directive, unless its count is a constant.
type precondition struct {
	entered   *ir.Block
	tests     []*ir.Block       // One for each loop of the nest whose count is no constant, the outermost first.
	quotients []*ir.Instruction // For the same loops: the distance to go, divided by the step.
	constant  int64             // The product of the other loops' counts.
}

func preconditionOf(l *ir.Loop) (p precondition, ok bool) {
	// What lies beyond another loop under a directive is that one's.
	for p.entered = l.Header; !marks.OpenMPEntered.Starts(p.entered.Name); {
		if p.entered = p.entered.Dominator(); p.entered == nil || marks.OpenMPCondition.Starts(p.entered.Name) {
			return p, false
		}
	}
	p.constant = 1
	if len(p.entered.Preds) != 1 || !p.addFactors(l.Function(), countBefore(p.entered)) || len(p.quotients) == 0 {
		return p, false
	}
	skipped := p.entered.Preds[0].Succs[len(p.entered.Preds[0].Succs)-1]
	for b := p.entered; len(b.Preds) == 1 && len(b.Preds[0].Succs) == 2 && b.Preds[0].Succs[1] == skipped; b = b.Preds[0] {
		p.tests = slices.Insert(p.tests, 0, b.Preds[0])
	}
	return p, len(p.tests) == len(p.quotients)
}

// countBefore returns the count from which the number of the last iteration is made, or the zero operand.
func countBefore(entered *ir.Block) ir.Operand {
	for b := entered.Dominator(); b != nil; b = b.Dominator() {
		for _, in := range slices.Backward(b.Instructions) {
			if in.Op != "store" || !marks.OpenMPCaptured.Starts(in.Pointer()) {
				continue
			}
			if last := b.Function.Def(in.Operand(0).Value); last != nil && last.Op == "sub" && last.Operand(1).Value == "1" {
				return last.Operand(0)
			}
			return ir.Operand{}
		}
	}
	return ir.Operand{}
}

func (p *precondition) addFactors(f *ir.Function, count ir.Operand) bool {
	if constant, isConstant := count.Int(); isConstant {
		p.constant *= constant
		return true
	}
	switch in := f.Def(count.Value); {
	case in == nil:
		return false
	case in.IsCast():
		return p.addFactors(f, in.Operand(0))
	case in.Op == "mul":
		return p.addFactors(f, in.Operand(0)) && p.addFactors(f, in.Operand(1))
	case in.Op == "sdiv", in.Op == "udiv":
		p.quotients = append(p.quotients, in)
		return true
	}
	return false
}

// fromPrecondition names the values as they are at the precondition. Later, other threads may have changed them.
func (c *Counter) fromPrecondition(l *ir.Loop) loop.Trip {
	p, ok := preconditionOf(l)
	if !ok {
		return unknown
	}
	if size := c.walkedSequence(p); size.Known() {
		return loop.Trip{Kind: loop.Exact, Expr: size}
	}
	n := counting{Loop: c.facts.Function(l.Function()).Loop(l), counter: c, entry: p.entered.Preds[0]}
	product := symbolic.Int(p.constant)
	for i, test := range p.tests {
		step, constant := p.quotients[i].Operand(1).Int()
		tests, whole := n.Edge(test, test.Succs[0])
		if !constant || step <= 0 || !whole || len(tests) != 1 || tests[0].Relation != facts.Positive {
			return unknown
		}
		step *= elementSize(p.quotients[i])
		gap := symbolic.Max(tests[0].Gap, symbolic.Expr{})
		product = product.Mul(symbolic.Floor(gap.Plus(step-1), symbolic.Int(step)))
	}
	return n.write(&count{limits: []symbolic.Expr{product}, exact: true})
}

// distance returns what a quotient divides, without the constants that round it up.
func distance(quotient *ir.Instruction) *ir.Instruction {
	f := quotient.Block.Function
	in := f.Def(quotient.Operand(0).Value)
	for in != nil && (in.Op == "add" || in.Op == "sub") {
		if _, constant := in.Operand(1).Int(); !constant {
			break
		}
		in = f.Def(in.Operand(0).Value)
	}
	return in
}

// elementSize returns the bytes by which a pointer that is the counter moves for a step of 1. It is 1 for an integer.
func elementSize(quotient *ir.Instruction) int64 {
	size := int64(1)
	if in := distance(quotient); in != nil && marks.Difference.Is(in.Name) {
		size, _ = in.Operand(1).Int()
	}
	return max(size, 1)
}
