package symbolic

import "math/big"

// A Range is the integers from Lo to Hi, both included.
type Range struct{ Lo, Hi *big.Int }

// unsignedRanges and signedRanges are made once, by width, since every value of a program asks for one.
var unsignedRanges, signedRanges = func() (unsigned, signed [Widest + 1]Range) {
	for bits := range unsigned {
		hi := new(big.Int).Lsh(one, uint(bits))
		unsigned[bits] = Range{zero, hi.Sub(hi, one)}
		half := unsigned[max(bits-1, 0)].Hi
		signed[bits] = Range{new(big.Int).Not(half), half}
	}
	return unsigned, signed
}()

// Widest is the most bits that a type's range can have.
const Widest = 128

// Unsigned returns the range of an unsigned type.
func Unsigned(bits int) Range { return unsignedRanges[bits] }

// Signed returns the range of a two's complement type.
func Signed(bits int) Range { return signedRanges[bits] }

// Contains reports whether all of other lies in r.
func (r Range) Contains(other Range) bool { return r.Lo.Cmp(other.Lo) <= 0 && other.Hi.Cmp(r.Hi) <= 0 }

// Equal reports whether both hold the same integers.
func (r Range) Equal(other Range) bool { return r.Contains(other) && other.Contains(r) }

func (r Range) count() *big.Int {
	n := new(big.Int).Sub(r.Hi, r.Lo)
	return n.Add(n, one)
}

func least(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func greatest(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

func (r Range) times(other Range) Range {
	a, b := new(big.Int).Mul(r.Lo, other.Lo), new(big.Int).Mul(r.Lo, other.Hi)
	c, d := new(big.Int).Mul(r.Hi, other.Lo), new(big.Int).Mul(r.Hi, other.Hi)
	return Range{least(least(a, b), least(c, d)), greatest(greatest(a, b), greatest(c, d))}
}

// Range bounds e by the ranges of its unknowns alone.
func (e Expr) Range() Range {
	sum := Range{new(big.Int), new(big.Int)}
	var scaled big.Int // Proofs spend most of their time here, so a linear term allocates nothing.
	for _, t := range e.terms {
		factors := Range{one, one}
		for i, a := range t.factors {
			if i == 0 {
				factors = a.bounds
			} else {
				factors = factors.times(a.bounds)
			}
		}
		if t.coefficient.Sign() < 0 {
			factors.Lo, factors.Hi = factors.Hi, factors.Lo
		}
		sum.Lo.Add(sum.Lo, scaled.Mul(t.coefficient, factors.Lo))
		sum.Hi.Add(sum.Hi, scaled.Mul(t.coefficient, factors.Hi))
	}
	return sum
}

// Between returns the range from lo to hi.
func Between(lo, hi int64) Range { return Range{big.NewInt(lo), big.NewInt(hi)} }
