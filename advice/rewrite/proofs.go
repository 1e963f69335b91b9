package rewrite

import "slices"

// This file proves that a sum is not negative, and so that a conversion keeps its value.

// lowest returns the least that a sum can be in the inner loops.
func (e *evaluator) lowest(sum affine) affine {
	for _, counter := range slices.Backward(e.inner) {
		if sum.timesOf(counter.symbol) > 0 {
			sum = sum.with(counter.symbol, counter.least)
		} else {
			sum = sum.with(counter.symbol, counter.most)
		}
	}
	return sum
}

// proves reports whether a sum is at least 0. It uses up to two known sums, as for `n - 1` from `i >= 0` and `i < n`.
func (e *evaluator) proves(sum affine) bool {
	sum = e.lowest(sum)
	for i, first := range e.known {
		rest := sum.minus(first)
		if rest.isPlainlyPositive() || slices.ContainsFunc(e.known[i+1:], func(second affine) bool { return rest.minus(second).isPlainlyPositive() }) {
			return true
		}
	}
	return sum.isPlainlyPositive()
}

func largest(t cType) int {
	if t.unsigned {
		return 1<<min(t.bits, intBits) - 1
	}
	return 1<<(min(t.bits, intBits)-1) - 1
}

// fits reports whether a sum lies between 0 and a number of a type.
func (e *evaluator) fits(sum affine, t cType) bool {
	holdsIt := func(s *symbol) bool {
		isSmallEnough := s.typ.fitsIn(t) || s.typ.bits <= t.bits && t.unsigned || s.isConstant && s.value <= largest(t)
		return isSmallEnough && e.proves(s.affine().minus(sum))
	}
	hasLimit := slices.ContainsFunc(append(slices.Clip(e.known), sum), func(known affine) bool { return known.has(holdsIt) })
	return e.proves(sum) && (hasLimit || e.proves(affine{constant: largest(t)}.minus(sum)))
}

// convert follows C's conversion of an integer.
func (e *evaluator) convert(n number, to cType) number {
	if n.typ == to {
		return n
	}
	converted := number{affine: n.affine, closeness: n.closeness, typ: to}
	isLone := len(n.summands) == 1 && n.equal(n.summands[0].affine()) && !n.varies()
	switch {
	case !to.isInteger() || !n.typ.isInteger() || n.closeness == unrelated:
		return number{typ: to}
	case n.closeness == exact && n.typ.fitsIn(to):
	case n.closeness == exact && to.bits >= n.typ.bits && to.unsigned && e.proves(n.affine):
	case n.closeness == modular && to.bits > n.typ.bits:
		converted.closeness = guessed
	case n.closeness >= modular && e.fits(n.affine, to):
		converted.closeness = exact
	case n.closeness == exact && isLone && to.bits >= intBits:
		converted.affine = e.converted(n.summands[0].symbol, to).affine()
	default:
		converted.closeness = min(n.closeness, modular)
	}
	return converted
}
