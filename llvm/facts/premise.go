package facts

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// A Premise is what nearly every program keeps to, but a function's own text does not show.
// Where a proof needs one, the user can vouch for it.
type Premise int

// The premises. Each includes those before it.
const (
	NoPremise Premise = iota
	// IndexesDoNotWrap says so of unsigned and narrow arithmetic in subscripts.
	IndexesDoNotWrap
	// RowsAreApart says of m[y * stride + x] that x stays below stride.
	RowsAreApart
)

// moves reports whether a symbol of the pair's addresses differs between iterations.
func (p pair) moves(s *symbolic.Symbol) bool {
	return s.Rank == iterationRank || slices.Contains(p.iterations, s)
}

// unwrapped drops from an address the wrapping that cannot matter. That of size_t never does: it changes
// an address by a multiple of the address space. Under a division or a minimum it would, so there it stays.
func (l *Loop) unwrapped(p pair, address symbolic.Expr, premise Premise) symbolic.Expr {
	plain, assumptions := address.Unwrap(p.moves)
	bits := l.bits("ptr")
	isAsWideAsPointers := func(a symbolic.Assumption) bool {
		return a.Range.Equal(symbolic.Signed(bits)) || a.Range.Equal(symbolic.Unsigned(bits))
	}
	if p.isLinear(plain) && (premise >= IndexesDoNotWrap || all(assumptions, isAsWideAsPointers)) {
		return plain
	}
	return address
}

// isLinear reports whether all that moves in an address stands outside divisions, minima and wrapping.
func (p pair) isLinear(address symbolic.Expr) bool {
	return all(address.Symbols(), func(s *symbolic.Symbol) bool { return !p.moves(s) || isLinearIn(address, s) })
}

func isLinearIn(e symbolic.Expr, s *symbolic.Symbol) bool {
	rest, coefficient := e.Split(s)
	return !slices.Contains(rest.Symbols(), s) && !slices.Contains(coefficient.Symbols(), s)
}

// sharedColumn returns the level of x, if the two accesses are like m[y * stride + x] and m[(y - 1) * stride + x].
func (p pair) sharedColumn() (level int, ok bool) {
	for level, x := range p.iterations {
		from, across := p.from.address.Split(x)
		to, toAcross := p.to.address.Split(x)
		step, isConstant := across.Int64()
		clears := isConstant && max(step, -step) >= max(p.from.Size, p.to.Size)
		if clears && across.Equal(toAcross) && isLinearIn(p.from.address, x) && isLinearIn(p.to.address, x) && p.differByRows(from, to) {
			return level, true
		}
	}
	return 0, false
}

// differByRows reports whether two addresses lie a multiple of one stride apart, in any iterations, and that is no constant.
func (p pair) differByRows(from, to symbolic.Expr) bool {
	var steps []symbolic.Expr
	startOf := func(address symbolic.Expr) symbolic.Expr {
		for _, s := range address.Symbols() {
			if rest, step := address.Split(s); p.moves(s) && !step.IsZero() {
				address, steps = rest, append(steps, step)
			}
		}
		return address
	}
	gap := startOf(to).Sub(startOf(from))
	if len(steps) == 0 || steps[0].IsConstant() || !p.isLinear(from) || !p.isLinear(to) {
		return false
	}
	return all(append(steps, gap), func(e symbolic.Expr) bool {
		_, isMultiple := e.Over(steps[0])
		return e.IsZero() || isMultiple && !slices.ContainsFunc(e.Symbols(), p.moves)
	})
}

// Stride returns the bytes by which a load or store of a nest moves with each iteration of a loop around it, if
// that is a constant. What the address takes from memory counts as fixed, so this is for judging speed, not for proofs.
func (f *Function) Stride(nest, around *ir.Loop, in *ir.Instruction) (int64, bool) {
	l := f.Loop(nest)
	a, ok := l.Access(in)
	if !ok {
		return 0, false
	}
	iteration := l.Loop(around).iteration
	address := l.newPair(a, a, []*ir.Loop{around}, IndexesDoNotWrap).from.address
	_, step := address.Split(iteration)
	bytes, isConstant := step.Int64()
	return bytes, isConstant && isLinearIn(address, iteration)
}
