// Package symbolic is arithmetic on unbounded integers with unknowns:
// polynomials over symbols, minima, maxima and quotients, and proofs about them.
// An Expr has one normal form, so values that are equal by algebra are equal as data.
package symbolic

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// An Expr is a sum of terms in a normal form. The zero value is 0. It never changes.
type Expr struct{ terms []term }

// A term is a coefficient, never 0, times a product of atoms.
type term struct {
	coefficient *big.Int
	factors     []*atom // Ordered by key.
	key         string  // Of the factors; empty for the constant.
}

// Int returns a constant.
func Int(n int64) Expr { return Big(big.NewInt(n)) }

// Big returns a constant of any size.
func Big(n *big.Int) Expr {
	if n.Sign() == 0 {
		return Expr{}
	}
	return Expr{[]term{{coefficient: n}}}
}

func (a *atom) expr() Expr { return Expr{[]term{{one, []*atom{a}, a.key}}} }

var zero, one = big.NewInt(0), big.NewInt(1)

// Constant returns the value of an expression that has no unknowns.
func (e Expr) Constant() (*big.Int, bool) {
	return e.offset(), len(e.terms) == 0 || len(e.terms) == 1 && e.terms[0].key == ""
}

// offset returns the constant term.
func (e Expr) offset() *big.Int { return e.coefficient("") }

func (e Expr) coefficient(key string) *big.Int {
	for _, t := range e.terms {
		if t.key == key {
			return t.coefficient
		}
	}
	return zero
}

// Equal reports whether both have the same normal form.
func (e Expr) Equal(other Expr) bool {
	return slices.EqualFunc(e.terms, other.terms, func(a, b term) bool { return a.key == b.key && a.coefficient.Cmp(b.coefficient) == 0 })
}

// Key is the same for equal expressions only.
func (e Expr) Key() string {
	var key strings.Builder
	for _, t := range e.terms {
		key.WriteString("+" + t.coefficient.String() + t.key)
	}
	return key.String()
}

// Add returns e + other.
func (e Expr) Add(other Expr) Expr {
	a, b := e.terms, other.terms
	if len(a) == 0 {
		return other
	}
	if len(b) == 0 {
		return e
	}
	sum := make([]term, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch order := cmp.Compare(a[0].key, b[0].key); {
		case order < 0:
			sum, a = append(sum, a[0]), a[1:]
		case order > 0:
			sum, b = append(sum, b[0]), b[1:]
		default:
			if c := new(big.Int).Add(a[0].coefficient, b[0].coefficient); c.Sign() != 0 {
				sum = append(sum, term{c, a[0].factors, a[0].key})
			}
			a, b = a[1:], b[1:]
		}
	}
	return Expr{append(append(sum, a...), b...)}
}

// Plus returns e + n.
func (e Expr) Plus(n int64) Expr { return e.Add(Int(n)) }

// Sub returns e - other.
func (e Expr) Sub(other Expr) Expr { return e.Add(other.Neg()) }

// Neg returns -e.
func (e Expr) Neg() Expr { return e.mapCoefficients((*big.Int).Neg) }

func (e Expr) scale(by *big.Int) Expr {
	if by.Cmp(one) == 0 {
		return e
	}
	return e.mapCoefficients(func(z, c *big.Int) *big.Int { return z.Mul(c, by) })
}

func (e Expr) mapCoefficients(change func(z, c *big.Int) *big.Int) Expr {
	terms := make([]term, 0, len(e.terms))
	for _, t := range e.terms {
		if t.coefficient = change(new(big.Int), t.coefficient); t.coefficient.Sign() != 0 {
			terms = append(terms, t)
		}
	}
	return Expr{terms}
}

// Mul returns e * other.
func (e Expr) Mul(other Expr) Expr {
	if c, ok := e.Constant(); ok {
		return other.scale(c)
	}
	var sum Expr
	for _, a := range e.terms {
		for _, b := range other.terms {
			sum = sum.Add(product(new(big.Int).Mul(a.coefficient, b.coefficient), slices.Concat(a.factors, b.factors)))
		}
	}
	return sum
}

// product returns one term. It keeps the list of factors, and sorts it.
func product(coefficient *big.Int, factors []*atom) Expr {
	t := term{coefficient: coefficient, factors: factors}
	slices.SortFunc(factors, func(x, y *atom) int { return cmp.Compare(x.key, y.key) })
	for _, factor := range factors {
		t.key += factor.key
	}
	return Expr{[]term{t}}
}

// Size counts the atoms in e, nested ones included.
func (e Expr) Size() int {
	size := 0
	for _, t := range e.terms {
		for _, a := range t.factors {
			size += a.size
		}
	}
	return size
}

// Symbols lists each use of an unknown, without looking into definitions.
func (e Expr) Symbols() []*Symbol {
	var symbols []*Symbol
	for _, t := range e.terms {
		for _, a := range t.factors {
			if a.symbol != nil {
				symbols = append(symbols, a.symbol)
			}
			for _, arg := range a.args {
				symbols = append(symbols, arg.Symbols()...)
			}
		}
	}
	return symbols
}

// rewrite rebuilds e from the inside out. change gets each atom with its new arguments.
func (e Expr) rewrite(change func(a *atom, args []Expr) Expr) Expr {
	var sum Expr
	for _, t := range e.terms {
		changed := Big(t.coefficient)
		for _, a := range t.factors {
			args := make([]Expr, len(a.args))
			for i, arg := range a.args {
				args[i] = arg.rewrite(change)
			}
			changed = changed.Mul(change(a, args))
		}
		sum = sum.Add(changed)
	}
	return sum
}

// Substitute replaces each unknown.
func (e Expr) Substitute(replace func(*Symbol) Expr) Expr {
	return e.rewrite(func(a *atom, args []Expr) Expr {
		if a.symbol != nil {
			return replace(a.symbol)
		}
		return a.with(args)
	})
}

// Expand replaces the chosen symbols by their definitions, as deep as they go.
func (e Expr) Expand(chosen func(*Symbol) bool) Expr {
	budget := 64 // Definitions can double at each level.
	var replace func(*Symbol) Expr
	replace = func(s *Symbol) Expr {
		if budget > 0 && chosen(s) && len(s.Values()) == 1 {
			budget--
			if value := s.Values()[0].Substitute(replace); value.Size() <= MaxSize {
				return value
			}
		}
		return s.Expr()
	}
	return e.Substitute(replace)
}

// MaxSize is the largest expression worth building on, in atoms. A count of that size already fills two lines.
const MaxSize = 24

// Unwrap takes all arithmetic on the chosen symbols to be exact, and returns what that assumes.
func (e Expr) Unwrap(chosen func(*Symbol) bool) (Expr, []Assumption) {
	var assumptions []Assumption
	return e.rewrite(func(a *atom, args []Expr) Expr {
		if a.op != wrap && a.op != fit || !slices.ContainsFunc(args[0].Symbols(), chosen) {
			return a.with(args)
		}
		if a.op == wrap {
			assumptions = append(assumptions, Assumption{args[0], a.bounds})
		}
		return args[0]
	}), assumptions
}

// An Assumption is that a value lies in a range.
type Assumption struct {
	Value Expr
	Range Range
}

// Bare drops what Fit has recorded, so that equal values have one form.
func (e Expr) Bare() Expr {
	return e.rewrite(func(a *atom, args []Expr) Expr {
		if a.op == fit {
			return args[0]
		}
		return a.with(args)
	})
}
