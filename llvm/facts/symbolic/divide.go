package symbolic

import (
	"math/big"
	"slices"
)

// Quotient divides as C does, rounding toward zero. b is not 0.
func Quotient(a, b Expr) Expr {
	x, xKnown := a.Constant()
	y, yKnown := b.Constant()
	r := a.Range()
	switch {
	case xKnown && yKnown && y.Sign() != 0:
		return Big(new(big.Int).Quo(x, y))
	case b.Range().Lo.Sign() >= 0 && r.Lo.Sign() >= 0, yKnown && y.Sign() > 0 && a.Divisible(y):
		return Floor(a, b)
	case yKnown && y.Sign() > 0:
		return compound(quotient, Range{new(big.Int).Quo(r.Lo, y), new(big.Int).Quo(r.Hi, y)}, a, b)
	}
	limit := greatest(new(big.Int).Neg(r.Lo), r.Hi)
	return compound(quotient, Range{new(big.Int).Neg(limit), limit}, a, b)
}

// Divisible reports whether e is a multiple of n by its form.
func (e Expr) Divisible(n *big.Int) bool {
	return !slices.ContainsFunc(e.terms, func(t term) bool { return new(big.Int).Rem(t.coefficient, n).Sign() != 0 })
}

// Floor divides by a positive b, rounding down.
func Floor(a, b Expr) Expr {
	r := a.Range()
	divisor, known := b.Constant()
	if !known || divisor.Sign() <= 0 {
		if len(a.terms) == 0 {
			return a
		}
		return compound(floor, Range{least(r.Lo, zero), greatest(r.Hi, zero)}, a, b)
	}
	r = Range{new(big.Int).Div(r.Lo, divisor), new(big.Int).Div(r.Hi, divisor)}
	if r.Lo.Cmp(r.Hi) == 0 {
		return Big(r.Lo)
	}
	if divisor.Cmp(one) == 0 {
		return a
	}
	if inner := a.only(); inner != nil && inner.op == floor {
		return Floor(inner.args[0], inner.args[1].Mul(b))
	}
	if reduced, common := reduce([]Expr{a}, divisor); common.Cmp(one) > 0 {
		return Floor(reduced[0], Big(new(big.Int).Quo(divisor, common)))
	}
	if args := a.maximumOf(); args != nil {
		if reduced, common := reduce(args, divisor); common.Cmp(one) > 0 {
			return Floor(Max(reduced...), Big(new(big.Int).Quo(divisor, common)))
		}
		// max(n, 3) / 4 is max(n, 0) / 4, but (max(n, 0) + 3) / 4 is as people write it.
		if c, ok := args[0].Constant(); ok && len(args) == 2 && args[1].offset().Cmp(c) != 0 && c.Sign() > 0 && c.Cmp(divisor) < 0 {
			return Floor(Max(args[1], Expr{}), b)
		}
	}
	return compound(floor, r, a, b)
}

// maximumOf writes max(x, y) + c as the list x + c, y + c, with a constant first. It returns nil for other forms.
func (e Expr) maximumOf() []Expr {
	shift := Big(e.offset())
	a := e.Sub(shift).only()
	if a == nil || a.op != maximum {
		return nil
	}
	args := a.shifted(shift)
	slices.SortStableFunc(args, func(x, y Expr) int { return x.Size() - y.Size() })
	return args
}

func (a *atom) shifted(by Expr) []Expr {
	args := make([]Expr, len(a.args))
	for i, arg := range a.args {
		args[i] = arg.Add(by)
	}
	return args
}

// reduce divides values, rounding down, by what a divisor and their unknowns' coefficients have in common.
func reduce(values []Expr, divisor *big.Int) (reduced []Expr, common *big.Int) {
	common = new(big.Int).Set(divisor)
	for _, value := range values {
		for _, t := range value.terms {
			if t.key != "" {
				common.GCD(nil, nil, common, t.coefficient)
			}
		}
	}
	for _, value := range values {
		reduced = append(reduced, value.mapCoefficients(func(z, c *big.Int) *big.Int { return z.Div(c, common) }))
	}
	return reduced, common
}
