package vector

import (
	"maps"
	"slices"
	"strings"
)

// A sum is a polynomial with integer coefficients. Each key is a product of
// atoms, sorted and joined by times; the empty key is the constant. An atom is
// an IR value that is not taken apart, or iteration. Sums never change.
type sum map[string]int64

const (
	times     = "\x00"
	iteration = "#" // The number of the current iteration, from 0.
)

func constant(n int64) sum { return sum{}.plus(n, sum{"": 1}) }

func atom(value string) sum { return sum{value: 1} }

func factors(product string) []string {
	if product == "" {
		return nil
	}
	return strings.Split(product, times)
}

// plus returns s + k·t.
func (s sum) plus(k int64, t sum) sum {
	out := make(sum, len(s)+len(t))
	maps.Copy(out, s)
	for product, n := range t {
		if out[product] += k * n; out[product] == 0 {
			delete(out, product)
		}
	}
	return out
}

func (s sum) minus(t sum) sum { return s.plus(-1, t) }

func (s sum) mul(t sum) sum {
	out := sum{}
	for p, m := range s {
		for q, n := range t {
			all := slices.Concat(factors(p), factors(q))
			slices.Sort(all)
			out[strings.Join(all, times)] += m * n
		}
	}
	return sum{}.plus(1, out)
}

// constant returns the value of a sum without atoms.
func (s sum) constant() (int64, bool) {
	n, ok := s[""]
	return n, len(s) == 0 || ok && len(s) == 1
}

// symbolic returns the sum without its constant.
func (s sum) symbolic() sum { return s.minus(constant(s[""])) }

func (s sum) equal(t sum) bool { return maps.Equal(s, t) }

// parallels reports whether two sums differ only by a constant.
func (s sum) parallels(t sum) bool {
	for product, n := range s {
		if product != "" && t[product] != n {
			return false
		}
	}
	return len(s)-count(s[""] != 0) == len(t)-count(t[""] != 0)
}

func (s sum) products() []string { return slices.Sorted(maps.Keys(s)) }

func (s sum) atoms() []string {
	var all []string
	for product := range s {
		all = append(all, factors(product)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// split returns the two parts of s = rest + coefficient·value.
func (s sum) split(value string) (rest, coefficient sum) {
	rest, coefficient = sum{}, sum{}
	for product, n := range s {
		all := factors(product)
		if at := slices.Index(all, value); at >= 0 {
			coefficient[strings.Join(slices.Delete(all, at, at+1), times)] = n
		} else {
			rest[product] = n
		}
	}
	return rest, coefficient
}

// over returns the integer k for which s = k·t.
func (s sum) over(t sum) (int64, bool) {
	if len(t) == 0 {
		return 0, false
	}
	product := t.products()[0]
	k := s[product] / t[product]
	return k, len(s.plus(-k, t)) == 0
}

// unit returns the greatest common divisor of the coefficients, or 0 for the empty sum.
func (s sum) unit() int64 {
	var a int64
	for _, b := range s {
		for b != 0 {
			a, b = b, a%b
		}
	}
	return max(a, -a)
}

// divide returns s/k, where k divides every coefficient.
func (s sum) divide(k int64) sum {
	out := make(sum, len(s))
	for product, n := range s {
		out[product] = n / k
	}
	return out
}

// small keeps products of sums from growing without bound.
func (s sum) small() bool {
	const maxTerms, maxDegree = 24, 4
	for product := range s {
		if strings.Count(product, times) >= maxDegree {
			return false
		}
	}
	return len(s) <= maxTerms
}
