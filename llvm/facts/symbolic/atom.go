package symbolic

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
)

type operation string

const (
	minimum  operation = "min"
	maximum  operation = "max"
	floor    operation = "floor"    // Division by a positive value, rounding down.
	quotient operation = "quotient" // C's signed division.
	wrap     operation = "wrap"     // The argument, reduced into the bounds.
	fit      operation = "fit"      // The argument, which is known to lie in the bounds.
)

// An atom is what a polynomial cannot take apart: a symbol or an operation.
type atom struct {
	symbol *Symbol
	op     operation
	args   []Expr
	bounds Range
	key    string
	size   int
}

// A Symbol is an unknown.
type Symbol struct {
	Rank  int    // A definition names only symbols of lower rank.
	Facts []Expr // Each is never negative.

	define func() []Expr
	values []Expr
	atom   *atom
}

// NewSymbol makes an unknown with an id of its own. define, if not nil, is called once, when Values needs it.
func NewSymbol(id, rank int, bounds Range, define func() []Expr) *Symbol {
	digits := strconv.Itoa(id)
	// The length in front makes keys sort as the ids do.
	return newSymbol("#"+strconv.Itoa(len(digits))+digits, rank, bounds, define)
}

// Named makes an unknown that has a name of its own, and no definition.
func Named(name string, rank int, bounds Range) *Symbol {
	return newSymbol(name+"\x00", rank, bounds, nil)
}

func newSymbol(key string, rank int, bounds Range, define func() []Expr) *Symbol {
	s := &Symbol{Rank: rank, define: define}
	s.atom = &atom{symbol: s, bounds: bounds, key: key, size: 1}
	return s
}

// Expr returns the symbol as an expression.
func (s *Symbol) Expr() Expr { return s.atom.expr() }

// Values lists expressions of which the symbol equals one. It is empty if nothing is known.
func (s *Symbol) Values() []Expr {
	if define := s.define; define != nil {
		s.define = nil
		s.values = define()
	}
	return s.values
}

func compound(op operation, bounds Range, args ...Expr) Expr {
	a := &atom{op: op, args: args, bounds: bounds, key: "(" + string(op), size: 1}
	for _, arg := range args {
		a.key += "," + arg.Key()
		a.size += arg.Size()
	}
	if op == wrap || op == fit {
		a.key += bounds.Lo.String() + ":" + bounds.Hi.String()
	}
	a.key += ")"
	return a.expr()
}

// with returns the same operation on other arguments.
func (a *atom) with(args []Expr) Expr {
	switch {
	case slices.EqualFunc(args, a.args, Expr.Equal):
		return a.expr()
	case a.op == floor:
		return Floor(args[0], args[1])
	case a.op == quotient:
		return Quotient(args[0], args[1])
	case a.op == wrap:
		return Wrap(args[0], a.bounds)
	case a.op == fit:
		return Fit(args[0], a.bounds)
	}
	return extreme(a.op, args)
}

// only returns the atom that e consists of, or nil.
func (e Expr) only() *atom {
	if len(e.terms) == 1 && len(e.terms[0].factors) == 1 && e.terms[0].coefficient.Cmp(one) == 0 {
		return e.terms[0].factors[0]
	}
	return nil
}

// Symbol returns the unknown that e consists of, or nil.
func (e Expr) Symbol() *Symbol {
	if a := e.only(); a != nil {
		return a.symbol
	}
	return nil
}

// Min returns the least of one or more values.
func Min(args ...Expr) Expr { return extreme(minimum, args) }

// Max returns the greatest of one or more values.
func Max(args ...Expr) Expr { return extreme(maximum, args) }

func extreme(op operation, args []Expr) Expr {
	var flat []Expr
	for _, arg := range args {
		if inner := arg.only(); inner != nil && inner.op == op {
			flat = append(flat, inner.args...)
		} else {
			flat = append(flat, arg)
		}
	}
	flat = contenders(op, flat, func(e Expr) bool { return e.Range().Lo.Sign() >= 0 })
	if len(flat) == 1 {
		return flat[0]
	}
	slices.SortFunc(flat, func(a, b Expr) int { return cmp.Compare(a.Key(), b.Key()) })
	pick, bounds := least, flat[0].Range()
	if op == maximum {
		pick = greatest
	}
	for _, arg := range flat[1:] {
		r := arg.Range()
		bounds = Range{pick(bounds.Lo, r.Lo), pick(bounds.Hi, r.Hi)}
	}
	return compound(op, bounds, flat...)
}

// contenders drops each argument that another always beats.
func contenders(op operation, args []Expr, notNegative func(Expr) bool) []Expr {
	beats := func(a, b Expr) bool {
		if op == minimum {
			a, b = b, a
		}
		return notNegative(a.Sub(b))
	}
	var kept []Expr
	for _, arg := range args {
		if !slices.ContainsFunc(kept, func(k Expr) bool { return beats(k, arg) }) {
			kept = append(slices.DeleteFunc(kept, func(k Expr) bool { return beats(arg, k) }), arg)
		}
	}
	return kept
}

// Wrap returns the value in a type's range that has the same low bits as e.
func Wrap(e Expr, r Range) Expr {
	if r.Contains(e.Range()) {
		return e
	}
	if c, ok := e.Constant(); ok {
		reduced := new(big.Int).Sub(c, r.Lo)
		return Big(reduced.Add(reduced.Mod(reduced, r.count()), r.Lo))
	}
	if inner := e.only(); inner != nil && inner.op == wrap && inner.bounds.count().Cmp(r.count()) >= 0 {
		return Wrap(inner.args[0], r)
	}
	return compound(wrap, r, e)
}

// Fit returns e, with the knowledge that it lies in a range.
func Fit(e Expr, r Range) Expr {
	own := e.Range()
	if r.Contains(own) {
		return e
	}
	if both := (Range{greatest(r.Lo, own.Lo), least(r.Hi, own.Hi)}); both.Lo.Cmp(both.Hi) <= 0 {
		r = both
	}
	return compound(fit, r, e)
}
