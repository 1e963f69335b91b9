package vector

import (
	"strings"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// number returns a value that is computed in front of the vector loop, for a run that is long enough for vectors.
// It takes more apart than the nominal reading does, since the vectorizer computes the count anew for each
// of its checks, and only arithmetic shows that those are the same.
func (p *planReader) number(value string) symbolic.Expr {
	if n, known := p.numbers[value]; known {
		return n
	}
	n := p.facts.Of(value)
	p.numbers[value] = n // The answer for what feeds itself.
	n = p.inParts(n)
	// The optimizer may subtract 1 from a 32-bit count by adding 2³² - 1 in 64 bits, and mask that later.
	if below := 1<<32 - n.Offset(); !n.IsConstant() && 0 < below && below < wide {
		n = n.Plus(-1 << 32)
	}
	p.numbers[value] = n
	return n
}

// inParts turns a value of the nominal reading into a number.
func (p *planReader) inParts(n symbolic.Expr) symbolic.Expr {
	return n.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if in := p.Function.Def(p.facts.Origin(s).Value); in != nil {
			if parts, ok := p.takeApart(in); ok && parts.Size() <= symbolic.MaxSize {
				return parts
			}
		}
		return s.Expr()
	})
}

func (p *planReader) takeApart(in *ir.Instruction) (symbolic.Expr, bool) {
	constant, isConstant := in.Operand(1).Int()
	isTiny := isConstant && 0 <= constant && constant <= 2 && p.plan.Tail != loop.MaskedTail // Only a masked loop runs for so few.
	calls := func(name string) bool {
		return strings.HasPrefix(in.Callee(), "llvm.s"+name+".") || strings.HasPrefix(in.Callee(), "llvm.u"+name+".")
	}
	switch widens := in.Op == "zext" || in.Op == "sext"; {
	case widens && in.Operand(0).Type == "i1":
		truth := p.number(operand(in, 0))
		if marks.UnsignedMinimum.Starts(in.Name) && p.plan.Tail != loop.MaskedTail {
			truth = symbolic.Int(1)
		}
		if in.Op == "sext" {
			truth = truth.Neg()
		}
		return truth, true
	case widens:
		narrow := p.number(operand(in, 0))
		source := p.Function.Def(operand(in, 0))
		noWrap := map[string]string{"zext": "nuw", "sext": "nsw"}[in.Op]
		return narrow, narrow.Symbol() != nil || source != nil && (source.IsCall() || source.Has(noWrap))
	case calls("max") && isTiny:
		return p.number(operand(in, 0)), true
	case calls("max"):
		return symbolic.Max(p.number(operand(in, 0)), p.number(operand(in, 1))), true
	case calls("min") && isTiny:
		return symbolic.Int(constant), true
	case calls("min"):
		return symbolic.Min(p.number(operand(in, 0)), p.number(operand(in, 1))), true
	case in.Op == "lshr" && isConstant && constant < 32:
		return symbolic.Floor(p.number(operand(in, 0)), symbolic.Int(1<<constant)), true
	case in.Op == "udiv" && isConstant && constant > 0:
		return symbolic.Floor(p.number(operand(in, 0)), symbolic.Int(constant)), true
	}
	return symbolic.Expr{}, false
}
