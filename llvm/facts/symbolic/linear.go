package symbolic

import (
	"math/big"
	"slices"
)

// This file takes a polynomial apart by its coefficients. Those of addresses and
// steps fit a machine word, so it speaks in int64; see Truncate.

// IsZero reports whether e is 0.
func (e Expr) IsZero() bool { return len(e.terms) == 0 }

// IsConstant reports whether e has no unknowns.
func (e Expr) IsConstant() bool { return len(e.unknownTerms()) == 0 }

// Int64 returns the value of a constant. For any other expression it returns the constant term, and false.
func (e Expr) Int64() (int64, bool) { return e.Offset(), e.IsConstant() && e.offset().IsInt64() }

// Offset returns the low 64 bits of the constant term.
func (e Expr) Offset() int64 { return lowBits(e.offset()) }

// WithoutOffset returns e without its constant term.
func (e Expr) WithoutOffset() Expr { return Expr{e.unknownTerms()} }

func (e Expr) unknownTerms() []term {
	if len(e.terms) > 0 && e.terms[0].key == "" {
		return e.terms[1:]
	}
	return e.terms
}

// Parallels reports whether two expressions differ only by a constant.
func (e Expr) Parallels(other Expr) bool { return e.WithoutOffset().Equal(other.WithoutOffset()) }

// Times returns e * n.
func (e Expr) Times(n int64) Expr { return e.scale(big.NewInt(n)) }

// Split returns the two parts of e = rest + coefficient * s.
// Either may still hold s: as a second factor, or inside an operation.
func (e Expr) Split(s *Symbol) (rest, coefficient Expr) {
	for _, t := range e.terms {
		if at := slices.Index(t.factors, s.atom); at >= 0 {
			coefficient = coefficient.Add(product(t.coefficient, slices.Concat(t.factors[:at], t.factors[at+1:])))
		} else {
			rest.terms = append(rest.terms, t)
		}
	}
	return rest, coefficient
}

// Signs returns the two parts of e = added - subtracted, in which every coefficient is positive.
func (e Expr) Signs() (added, subtracted Expr) {
	for _, t := range e.terms {
		if t.coefficient.Sign() > 0 {
			added.terms = append(added.terms, t)
		} else {
			subtracted.terms = append(subtracted.terms, t)
		}
	}
	return added, subtracted.Neg()
}

// Over returns the integer k for which e = k * divisor.
func (e Expr) Over(divisor Expr) (k int64, ok bool) {
	if divisor.IsZero() {
		return 0, false
	}
	first := divisor.terms[0]
	ratio := new(big.Int).Quo(e.coefficient(first.key), first.coefficient)
	return ratio.Int64(), ratio.IsInt64() && e.Equal(divisor.scale(ratio))
}

// Unit returns the greatest common divisor of the coefficients. It is 0 for 0, and 1 if it needs more than 63 bits.
func (e Expr) Unit() int64 {
	common := new(big.Int)
	for _, t := range e.terms {
		common.GCD(nil, nil, common, t.coefficient)
	}
	if !common.IsInt64() {
		return 1
	}
	return common.Int64()
}

// Divide returns e / n, where n divides every coefficient.
func (e Expr) Divide(n int64) Expr {
	divisor := big.NewInt(n)
	return e.mapCoefficients(func(z, c *big.Int) *big.Int { return z.Quo(c, divisor) })
}

// Truncate reduces each coefficient to a signed word. The low 64 bits of the value stay the same.
func (e Expr) Truncate() Expr {
	if all(e.terms, func(t term) bool { return t.coefficient.IsInt64() }) {
		return e
	}
	return e.mapCoefficients(func(z, c *big.Int) *big.Int { return z.SetInt64(lowBits(c)) })
}

func lowBits(n *big.Int) int64 {
	if n.IsInt64() {
		return n.Int64()
	}
	return int64(new(big.Int).And(n, Unsigned(64).Hi).Uint64())
}
