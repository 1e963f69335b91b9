package symbolic

import (
	"math/big"
	"slices"

	"loopls/loop"
)

// Source returns a plain expression as a person would write it, given each symbol's own expression.
// It is unknown if one of those is. See [Prover.Plain].
func (e Expr) Source(name func(*Symbol) loop.Expr) loop.Expr { return namer(name).sum(e) }

type namer func(*Symbol) loop.Expr

func (n namer) sum(e Expr) loop.Expr {
	if e.IsZero() {
		return loop.Int(0)
	}
	terms := writingOrder(e.terms)
	written := n.product(terms[0])
	if terms[0].coefficient.Sign() < 0 {
		written = negated(written)
	}
	for _, t := range terms[1:] {
		op := loop.OpAdd
		if t.coefficient.Sign() < 0 {
			op = loop.OpSubtract
		}
		written = loop.Compose(op, written, n.product(t))
	}
	if shorter := n.absorbed(e); shorter.Known() && shorter.Len() < written.Len() {
		return shorter
	}
	return written
}

// writingOrder puts what is added before what is taken away, and the constant last unless nothing else is added.
func writingOrder(terms []term) []term {
	constantLast := slices.ContainsFunc(terms, func(t term) bool { return t.key != "" && t.coefficient.Sign() > 0 })
	order := func(t term) int {
		if t.key == "" && constantLast {
			return 2
		}
		return -t.coefficient.Sign()
	}
	return slices.SortedStableFunc(slices.Values(terms), func(a, b term) int { return order(a) - order(b) })
}

// negated puts the sign on a product's first factor, which needs no parentheses.
func negated(product loop.Expr) loop.Expr {
	switch product.Op {
	case loop.OpMultiply, loop.OpDivide:
		return loop.Compose(product.Op, negated(product.Operands[0]), product.Operands[1])
	case loop.OpNumber:
		return loop.Number("-" + product.Text)
	default:
		return loop.Compose(loop.OpNegate, product)
	}
}

// absorbed moves the rest of a sum into its minimum or maximum: max(n - 1, 0) + 1 is max(n, 1).
func (n namer) absorbed(e Expr) loop.Expr {
	for _, t := range e.terms {
		if a := (Expr{[]term{t}}).only(); a != nil && len(e.terms) > 1 && (a.op == minimum || a.op == maximum) {
			if rest := e.Sub(a.expr()); rest.Size() == len(rest.Symbols()) {
				return n.call(a.op, a.shifted(rest))
			}
		}
	}
	return loop.Expr{}
}

// product writes a term without its sign. A division comes first, where it needs no parentheses.
func (n namer) product(t term) loop.Expr {
	var division, others []loop.Expr
	if size := new(big.Int).Abs(t.coefficient); size.Cmp(one) != 0 || len(t.factors) == 0 {
		others = append(others, loop.Number(size.String()))
	}
	for _, a := range t.factors {
		if a.op == floor && division == nil {
			division = append(division, n.atom(a))
		} else {
			others = append(others, n.atom(a))
		}
	}
	return loop.Chain(loop.OpMultiply, append(division, others...)...)
}

func (n namer) atom(a *atom) loop.Expr {
	switch {
	case a.symbol != nil:
		return n(a.symbol)
	case a.op == floor:
		return loop.Compose(loop.OpDivide, n.sum(a.args[0]), n.sum(a.args[1]))
	}
	return n.call(a.op, a.args)
}

// call writes a minimum or a maximum, with a constant last.
func (n namer) call(op operation, args []Expr) loop.Expr {
	operands := []loop.Expr{loop.Name(string(op))}
	constantLast := func(a, b Expr) int { return min(b.Size(), 1) - min(a.Size(), 1) }
	for _, arg := range slices.SortedStableFunc(slices.Values(args), constantLast) {
		operands = append(operands, n.sum(arg))
	}
	return loop.Compose(loop.OpCall, operands...)
}
