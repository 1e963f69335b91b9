package symbolic_test

import (
	"go/token"
	"go/types"
	"math/rand/v2"
	"strconv"
	"testing"

	"loopls/llvm/facts/symbolic"
	"loopls/loop"
)

// A sample is an expression with its value, worked out beside it in machine integers.
type sample struct {
	expr  symbolic.Expr
	value int64
}

type world struct {
	*rand.Rand
	leaves []sample
	values map[*symbolic.Symbol]int64
}

func newWorld(seed uint64) world {
	w := world{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[*symbolic.Symbol]int64{}}
	for id, r := range []symbolic.Range{symbolic.Signed(4), symbolic.Signed(4), symbolic.Unsigned(4)} {
		s := symbolic.NewSymbol(id, id, r, nil)
		w.values[s] = r.Lo.Int64() + w.Int64N(16)
		w.leaves = append(w.leaves, sample{s.Expr(), w.values[s]})
	}
	return w
}

func (w world) sample(depth int) sample {
	if depth == 0 {
		if n := w.Int64N(12) - 4; w.IntN(3) == 0 {
			return sample{symbolic.Int(n), n}
		}
		return w.leaves[w.IntN(len(w.leaves))]
	}
	a, b, k := w.sample(depth-1), w.sample(w.IntN(depth)), 1+w.Int64N(6)
	choices := []sample{
		{a.expr.Add(b.expr), a.value + b.value},
		{a.expr.Sub(b.expr), a.value - b.value},
		{a.expr.Mul(b.expr), a.value * b.value},
		{a.expr.Mul(symbolic.Int(k)), a.value * k},
		{symbolic.Min(a.expr, b.expr), min(a.value, b.value)},
		{symbolic.Max(a.expr, b.expr), max(a.value, b.value)},
		{symbolic.Max(a.expr, symbolic.Int(0)), max(a.value, 0)},
		{symbolic.Floor(a.expr, symbolic.Int(k)), (a.value - (a.value%k+k)%k) / k},
		{symbolic.Quotient(a.expr, symbolic.Int(k)), a.value / k},
		{symbolic.Wrap(a.expr, symbolic.Unsigned(4)), a.value & 15},
		{symbolic.Wrap(a.expr, symbolic.Signed(4)), (a.value+8)&15 - 8},
	}
	if b.value != 0 {
		choices = append(choices, sample{symbolic.Quotient(a.expr, b.expr), a.value / b.value})
	}
	return choices[w.IntN(len(choices))]
}

// written returns the value of an expression's text, by Go's own arithmetic.
func (w world) written(t *testing.T, e symbolic.Expr) int64 {
	t.Helper()
	text := e.Source(func(s *symbolic.Symbol) loop.Expr { return loop.Verbatim(strconv.FormatInt(w.values[s], 10)) }).String()
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
	if err != nil {
		t.Fatal(text, err)
	}
	value, err := strconv.ParseInt(result.Value.String(), 10, 64)
	if err != nil {
		t.Fatal(text, err)
	}
	return value
}

func TestProofsAndRewritesKeepValues(t *testing.T) {
	const samples = 6000
	proofs, plains := 0, 0
	for seed := range uint64(samples) {
		w := newWorld(seed)
		var facts []symbolic.Expr
		for range 3 {
			if fact := w.sample(1); fact.value >= 0 {
				facts = append(facts, fact.expr)
			}
		}
		p, s := symbolic.NewProver(func() []symbolic.Expr { return facts }), w.sample(1+w.IntN(3))
		if p.Holds(s.expr.Plus(-s.value - 1)) {
			t.Fatalf("seed %d: proved that %s is above its value %d", seed, s.expr.Key(), s.value)
		}
		if p.Holds(s.expr) {
			proofs++
		}
		if plain, ok := p.Plain(s.expr); ok {
			if plains++; w.written(t, plain) != s.value {
				t.Fatalf("seed %d: %s is %d, but became %s", seed, s.expr.Key(), s.value, plain.Key())
			}
		}
		if bound, ok := p.UpperBound(s.expr, func(s *symbolic.Symbol) bool { return s.Rank > 0 }); ok && w.written(t, bound) < s.value {
			t.Fatalf("seed %d: %s is %d, above its bound %s", seed, s.expr.Key(), s.value, bound.Key())
		}
	}
	if proofs < samples/4 || plains < samples/2 {
		t.Errorf("only %d proofs and %d plain forms in %d samples", proofs, plains, samples)
	}
}
