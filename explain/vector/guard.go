package vector

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A comparison is an icmp with the outcome that the vector body needs, turned into "left test right".
type comparison struct {
	*ir.Instruction
	test        string // "eq", "ne", or "ge" with the sign dropped: > is expressed through the constant.
	left, right sum
}

// A clause holds if one of its comparisons does.
type clause []comparison

// checkNames start the names that the vectorizer gives to its tests and to their blocks.
var checkNames = []string{
	"min.iters.check", "ident.check", "diff.check", "stride.check", "found.conflict", "bound0", "bound1", "conflict.rdx",
	"vector.memcheck", "vector.scevcheck", "vector.main.loop.iter.check", "iter.check",
}

func isCheckName(name string) bool {
	return slices.ContainsFunc(checkNames, func(prefix string) bool { return strings.HasPrefix(strings.TrimPrefix(name, "%"), prefix) })
}

// isCheck reports whether a block ends in a branch that the vectorizer made. Later passes merge blocks and conditions.
func (p *planner) isCheck(b *ir.Block) bool {
	condition := operand(b.Terminator(), 0)
	return isCheckName(b.Name) || b.Terminator().Op == "br" && (isCheckName(condition) ||
		slices.ContainsFunc(slices.Concat(p.clauses(condition, true)...), func(c comparison) bool { return isCheckName(c.Name) }))
}

// readChecks reads the branches by which the vectorizer sends control round its loop.
func (p *planner) readChecks() {
	var guards []string
	toward := p.entry
	if blocks := p.preheaders(); len(blocks) > 0 {
		toward = blocks[len(blocks)-1]
	}
	for b := toward.Dominator(); b != nil && p.isCheck(b) && slices.Contains(b.Succs, toward); b = b.Dominator() {
		clauses := p.clauses(operand(b.Terminator(), 0), b.Succs[0] == toward)
		var here []string
		for _, c := range clauses {
			if guard := p.readClause(c, b); guard != "" && !slices.Contains(here, guard) && !slices.Contains(guards, guard) {
				here = append(here, guard)
			}
		}
		guards, toward = append(here, guards...), b
	}
	for i, guard := range guards {
		if len(guards) > 1 && strings.Contains(guard, " || ") {
			guards[i] = "(" + guard + ")"
		}
	}
	p.plan.Guard = loop.ParseExpr(strings.Join(guards, " && "))
}

// clauses returns what must all hold for a condition to have the wanted value.
func (p *planner) clauses(value string, want bool, above ...string) []clause {
	in := p.def(value)
	if in == nil || slices.Contains(above, value) {
		return nil
	}
	above = append(above, value)
	a, b, isAnd := operand(in, 0), operand(in, 1), in.Op == "and"
	switch {
	case in.Op == "icmp":
		return []clause{{p.compare(in, want)}}
	case in.Op == "freeze", in.Op == "xor" && b == "true":
		return p.clauses(a, want == (in.Op == "freeze"), above...)
	case in.Op == "select" && b == "true":
		b = operand(in, 2)
	case in.Op == "select" && operand(in, 2) == "false":
		isAnd = true
	case in.Op != "and" && in.Op != "or":
		return nil
	}
	left, right := p.clauses(a, want, above...), p.clauses(b, want, above...)
	const maxClauses = 64
	if isAnd == want || len(left)*len(right) > maxClauses {
		return slices.Concat(left, right)
	}
	var either []clause
	for _, l := range left {
		for _, r := range right {
			either = append(either, slices.Concat(l, r))
		}
	}
	return either
}

var negations = map[string]string{"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}

func (p *planner) compare(in *ir.Instruction, want bool) comparison {
	test := strings.TrimLeft(predicate(in), "su")
	if !want {
		test = negations[test]
	}
	c := comparison{in, test, p.raw(operand(in, 0)), p.raw(operand(in, 1))}
	if test == "lt" || test == "le" {
		c.left, c.right = c.right, c.left
	}
	if test == "lt" || test == "gt" {
		c.right = c.right.plus(1, constant(1))
	}
	if test != "eq" && test != "ne" {
		c.test = "ge"
	}
	return c
}

func (c comparison) gap() sum { return c.left.minus(c.right) }

func (c comparison) is(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(c.Name, "%"+prefix) })
}

// readClause enters a clause into the plan, and returns it as source text if it is a guard.
func (p *planner) readClause(all clause, block *ir.Block) string {
	c := all[0]
	switch {
	case len(all) == 1 && (c.is("min.iters") || p.isLowerBound(c) && !c.is("diff.check", "bound")):
		if p.isLowerBound(c) && p.plan.Tail != loop.MaskedTail {
			p.plan.MinTrip = max(p.plan.MinTrip, int(p.trip.minus(c.gap())[""]))
		}
		return p.upperBound(c)
	case c.is("stride.check"), c.test == "eq" && p.testsAlignment(c):
		return ""
	case c.is("diff.check", "bound") || strings.HasPrefix(block.Name, "vector.memcheck") && c.test == "ge":
		return p.readOverlap(all)
	case len(all) == 1 && c.test == "eq":
		return p.relation(c.gap(), "==")
	}
	return p.readWrap(all)
}

// testsAlignment recognizes the check that two pointers lie a whole number of elements apart, as they do in valid C.
func (p *planner) testsAlignment(c comparison) bool {
	in := p.def(operand(c.Instruction, 0))
	return in != nil && slices.Contains([]string{"and", "urem", "trunc"}, in.Op) && len(p.pointers(p.raw(operand(in, 0)))) > 0
}

func (p *planner) isLowerBound(c comparison) bool {
	return c.test == "ge" && p.trip != nil && c.gap().parallels(p.trip)
}

// wide is the size from which on an index is taken never to reach its limit.
const wide = 1 << 24

// upperBound reads `n - 257 >= -253`, unsigned, into which clang folds a least and a greatest count.
func (p *planner) upperBound(c comparison) string {
	if limit, ok := c.right.constant(); ok && c.test == "ge" && -wide < limit && limit < 0 && strings.HasPrefix(predicate(c.Instruction), "u") {
		return p.relation(constant(-1).minus(c.left), ">=")
	}
	return ""
}

// readWrap keeps the tests that an index does not wrap, if it is so narrow that it really might.
func (p *planner) readWrap(all clause) string {
	c := all[0]
	if limit, ok := c.left.constant(); ok && len(all) == 1 && c.test == "ge" && 1 < limit && limit < wide {
		return p.relation(c.gap(), ">=")
	}
	if !slices.ContainsFunc(all, func(c comparison) bool { return p.Function.Module.Bits(c.Type()) < 32 }) {
		return p.upperBound(c)
	}
	for _, a := range p.accessed() {
		if text := p.spell(a.Instruction); a.change == computed && text != "" {
			return text + " does not wrap"
		}
	}
	return "the counter does not wrap"
}

// relation spells `gap == 0` or `gap >= 0` with no negative term, or returns "".
func (p *planner) relation(gap sum, operator string) string {
	unit := gap.symbolic().unit()
	if unit == 0 || operator == "==" && gap[""]%unit != 0 {
		return ""
	}
	offset := gap[""] / unit
	if gap[""]%unit < 0 {
		offset--
	}
	left, right := sum{}, sum{}
	for product, n := range gap.symbolic().divide(unit) {
		if n > 0 {
			left[product] = n
		} else {
			right[product] = -n
		}
	}
	if len(left) == 0 {
		left, right, offset, operator = right, left, -offset, strings.Replace(operator, ">", "<", 1)
	}
	if strict := map[string]int64{">=": -1, "<=": 1}[operator]; strict != 0 && offset == strict {
		offset, operator = 0, operator[:1]
	}
	l, r := p.write(p.Function, left), p.write(p.Function, right.minus(constant(offset)))
	if l == "" || r == "" {
		return ""
	}
	return fmt.Sprint(comparand(l), " ", operator, " ", comparand(r))
}

var weakOperator = regexp.MustCompile(` ([&|^?<>]|[=!<>]=|&&|\|\|) `)

// comparand brackets an expression that would not bind as one side of a comparison.
func comparand(text string) string {
	if weakOperator.MatchString(text) {
		return "(" + text + ")"
	}
	return text
}
