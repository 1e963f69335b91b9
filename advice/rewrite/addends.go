package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// addends are the terms of a sum.
type addends []addend

type addend struct {
	text     string // It binds more tightly than `+`.
	node     ast.Node
	negative bool
}

func (s *Site) addendsOf(n ast.Node) addends {
	sum, ok := ast.Unparen(n).(*ast.Binary)
	switch {
	case ok && sum.Op == loop.OpAdd:
		return append(s.addendsOf(sum.X), s.addendsOf(sum.Y)...)
	case ok && sum.Op == loop.OpSubtract:
		return append(s.addendsOf(sum.X), s.addendsOf(sum.Y).negated()...)
	case ast.OperandNeedsParentheses(ast.Outermost(n), loop.OpSubtract, true):
		return addends{{text: "(" + s.Source(n) + ")", node: n}}
	}
	return addends{{text: s.Source(n), node: n}}
}

func (sum addends) negated() addends {
	return lists.Map(sum, func(a addend) addend { return addend{a.text, a.node, !a.negative} })
}

func (sum addends) plusOne() addends { return append(slices.Clip(sum), addend{text: "1"}) }

// String adds up the plain numbers, and puts what is subtracted last.
func (sum addends) String() string {
	var added, subtracted []string
	constant := 0
	for _, a := range sum {
		number, err := strconv.ParseInt(a.text, 0, intBits/2)
		switch {
		case err == nil && a.negative:
			constant -= int(number)
		case err == nil:
			constant += int(number)
		case a.negative:
			subtracted = append(subtracted, a.text)
		default:
			added = append(added, a.text)
		}
	}
	if constant > 0 {
		added = append(added, strconv.Itoa(constant))
	} else if constant < 0 {
		subtracted = append(subtracted, strconv.Itoa(-constant))
	}
	if len(added) == 0 {
		added = []string{"0"}
	}
	return strings.Join(append([]string{strings.Join(added, " + ")}, subtracted...), " - ")
}
