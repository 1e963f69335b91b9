package symbolic

import (
	"math/big"
	"slices"
	"strings"
)

// Format writes a plain expression as a person would, with the text that name gives each symbol.
func (e Expr) Format(name func(*Symbol) string) string {
	text, _ := formatter(name).sum(e)
	return text
}

type formatter func(*Symbol) string

// sum also reports whether the text can be a divisor without parentheses.
func (f formatter) sum(e Expr) (text string, tight bool) {
	terms := slices.Clone(e.terms)
	// What is added comes before what is taken away, and the constant last unless nothing else is added.
	leads := slices.ContainsFunc(terms, func(t term) bool { return t.key != "" && t.coefficient.Sign() > 0 })
	order := func(t term) int {
		if t.key == "" && leads {
			return 2
		}
		return -t.coefficient.Sign()
	}
	slices.SortStableFunc(terms, func(a, b term) int { return order(a) - order(b) })
	for _, t := range terms {
		sign := " + "
		if t.coefficient.Sign() < 0 {
			sign = " - "
		}
		if text == "" {
			sign = strings.Trim(sign, " +")
		}
		text += sign + f.product(t)
	}
	if text == "" {
		return "0", true
	}
	if shorter := f.absorbed(e); shorter != "" && len(shorter) < len(text) {
		return shorter, true
	}
	return text, e.Size() == 0 || e.only() != nil && e.only().op != floor
}

// absorbed moves the rest of a sum into its minimum or maximum: max(n - 1, 0) + 1 is max(n, 1).
func (f formatter) absorbed(e Expr) string {
	for _, t := range e.terms {
		if a := (Expr{[]term{t}}).only(); a != nil && len(e.terms) > 1 && (a.op == minimum || a.op == maximum) {
			if rest := e.Sub(a.expr()); rest.Size() == len(rest.Symbols()) {
				return f.call(a.op, a.shifted(rest))
			}
		}
	}
	return ""
}

func (f formatter) product(t term) string {
	var divisions, others []string
	for _, a := range t.factors {
		switch {
		case a.symbol != nil:
			others = append(others, f(a.symbol))
		case a.op != floor:
			others = append(others, f.call(a.op, a.args))
		case len(divisions) == 0:
			divisions = append(divisions, f.division(a))
		default:
			others = append(others, "("+f.division(a)+")")
		}
	}
	if size := new(big.Int).Abs(t.coefficient); size.Cmp(one) != 0 || len(t.factors) == 0 {
		others = append([]string{size.String()}, others...)
	}
	return strings.Join(append(divisions, others...), " * ")
}

func (f formatter) division(a *atom) string {
	dividend, tight := f.sum(a.args[0])
	if terms := a.args[0].terms; !tight && (len(terms) > 1 || terms[0].coefficient.Sign() < 0) {
		dividend = "(" + dividend + ")"
	}
	divisor, tight := f.sum(a.args[1])
	if !tight {
		divisor = "(" + divisor + ")"
	}
	return dividend + " / " + divisor
}

func (f formatter) call(op operation, args []Expr) string {
	args = slices.Clone(args)
	slices.SortStableFunc(args, func(a, b Expr) int { return min(b.Size(), 1) - min(a.Size(), 1) })
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i], _ = f.sum(arg)
	}
	return string(op) + "(" + strings.Join(texts, ", ") + ")"
}
