package rewrite

import (
	"slices"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/names"
	"loopls/loop"
)

// After an interchange, the inner headers run even if the outer loop has no iteration. This file tells where that could do harm.

// guard returns the test that the outer loop runs at all, if the inner headers may not be evaluated otherwise. It is "" if they may.
func (e exchange) guard() (test string, ok bool) {
	s := e.site
	outer := *s
	outer.Place = s.At(e.stmt)
	for _, l := range e.crossed {
		for _, clause := range []ast.Node{l.Init, l.Cond, l.Step} {
			mayFault := func(o *operation) bool { return o.isCall() || o.inMemory() && !outer.readableBeforeLoop(o.object) }
			mayRunOn := e.mayNotEnd(l) || e.hasUnsignedBound(l) || e.hasOpenStart(l)
			if e.blocks.isWhole() && (mayRunOn || mayDivideByZero(clause) || slices.ContainsFunc(e.in(clause), mayFault)) {
				return outer.entryTest()
			}
		}
	}
	return "", true
}

func mayDivideByZero(n ast.Node) bool {
	return ast.Any(n, func(b *ast.Binary) bool {
		divisor, _ := literalValue(b.Y)
		return (b.Op == loop.OpDivide || b.Op == loop.OpRemainder) && divisor <= 0
	})
}

// mayNotEnd reports a loop that counts on a bound which a caller need not give if there is no work: `k != count` and
// `k < size - 1` run on and on for a negative count, or an unsigned size of 0.
func (n *nest) mayNotEnd(l *ast.Loop) bool {
	mayWrap := slices.ContainsFunc(slices.Concat(n.in(l.Init), n.in(l.Cond)), func(o *operation) bool {
		return o.class == names.Unsigned || o.isInteger() && o.bits < intBits
	})
	subtracts := func(b *ast.Binary) bool { return b.Op == loop.OpSubtract }
	return mayWrap && (ast.Any(l.Init, subtracts) || ast.Any(l.Cond, subtracts)) || !lists.All(conjuncts(l.Cond), func(part ast.Node) bool {
		test, ok := ast.Unparen(part).(*ast.Binary)
		return ok && (test.Op == loop.OpLess || test.Op == loop.OpGreater || isOrdering(test.Op) && !mayWrap)
	})
}

// hasUnsignedBound reports a bound that may have wrapped before the loop, as `height - 1` has for an empty image.
func (n *nest) hasUnsignedBound(l *ast.Loop) bool {
	return slices.ContainsFunc(n.in(l.Cond), func(o *operation) bool {
		isCounter := o.variable != nil && o.variable.assigned
		return !isCounter && o.class == names.Unsigned && o.bits >= intBits
	})
}

// hasOpenStart reports a start that comes from outside the nest. Where there is no work, it may lie billions of steps away.
func (n *nest) hasOpenStart(l *ast.Loop) bool {
	return slices.ContainsFunc(n.in(l.Init), func(o *operation) bool { return o.variable != nil && !o.variable.assigned })
}
