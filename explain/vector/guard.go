package vector

import (
	"slices"
	"strings"

	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A comparison is an icmp with the outcome that the vector body needs, turned into "left test right".
type comparison struct {
	*ir.Instruction
	test        string // "eq", "ne", or "ge" with the sign dropped: > is expressed through the constant.
	left, right symbolic.Expr
}

// A clause holds if one of its comparisons does.
type clause []comparison

// isCheck reports whether a block ends in a branch that the vectorizer made. Later passes merge blocks and conditions.
func (p *planReader) isCheck(b *ir.Block) bool {
	if marks.CheckBlocks.Starts(b.Name) || b.Terminator().Op != "br" {
		return marks.CheckBlocks.Starts(b.Name)
	}
	condition := operand(b.Terminator(), 0)
	return marks.Checks.Starts(condition) ||
		slices.ContainsFunc(slices.Concat(p.clauses(condition, true)...), func(c comparison) bool { return c.is(marks.Checks...) })
}

// readChecks reads the branches by which the vectorizer sends control round its loop.
func (p *planReader) readChecks() {
	var guards []loop.Expr
	toward := p.entry
	if blocks := p.preheaders(); len(blocks) > 0 {
		toward = blocks[len(blocks)-1]
	}
	for b := toward.Dominator(); b != nil && p.isCheck(b) && slices.Contains(b.Succs, toward); b = b.Dominator() {
		clauses := p.clauses(operand(b.Terminator(), 0), b.Succs[0] == toward)
		var here []loop.Expr
		for _, c := range clauses {
			if guard := p.readClause(c, b); guard.Known() && !slices.ContainsFunc(slices.Concat(here, guards), guard.Equal) {
				here = append(here, guard)
			}
		}
		guards, toward = append(here, guards...), b
	}
	p.plan.Guard = loop.All(guards...)
}

// clauses returns what must all hold for a condition to have the wanted value.
func (p *planReader) clauses(value string, want bool, above ...string) []clause {
	in := p.Function.Def(value)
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
	const maxClauses = 64 // Multiplying out can double them at each level.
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

func (p *planReader) compare(in *ir.Instruction, want bool) comparison {
	test := strings.TrimLeft(in.Predicate(), "su")
	if !want {
		test = negations[test]
	}
	c := comparison{in, test, p.facts.Of(operand(in, 0)), p.facts.Of(operand(in, 1))}
	if test == "lt" || test == "le" {
		c.left, c.right = c.right, c.left
	}
	if test == "lt" || test == "gt" {
		c.right = c.right.Plus(1)
	}
	if test != "eq" && test != "ne" {
		c.test = "ge"
	}
	return c
}

func (c comparison) gap() symbolic.Expr { return c.left.Sub(c.right) }

func (c comparison) is(names ...marks.Prefix) bool { return marks.Prefixes(names).Starts(c.Name) }

// readClause enters a clause into the plan, and returns it as an expression if it is a guard.
func (p *planReader) readClause(all clause, block *ir.Block) loop.Expr {
	c := all[0]
	switch {
	case len(all) == 1 && (c.is(marks.CountCheck) || p.isLowerBound(c) && !c.is(marks.DistanceCheck, marks.RangeCheck)):
		if p.isLowerBound(c) && p.plan.Tail != loop.MaskedTail {
			p.plan.MinTrip = max(p.plan.MinTrip, int(p.trip.Sub(c.gap()).Offset()))
		}
		return p.upperBound(c)
	case c.is(marks.StrideCheck), c.test == "eq" && p.testsAlignment(c):
		return loop.Expr{}
	case c.is(marks.DistanceCheck, marks.RangeCheck) || marks.MemoryCheckBlock.Starts(block.Name) && c.test == "ge":
		return p.readOverlap(all)
	case len(all) == 1 && c.test == "eq":
		return p.relation(c.gap(), loop.OpEqual)
	}
	return p.readWrap(all)
}

// testsAlignment recognizes the check that two pointers lie a whole number of elements apart, as they do in valid C.
func (p *planReader) testsAlignment(c comparison) bool {
	in := p.Function.Def(operand(c.Instruction, 0))
	return in != nil && slices.Contains([]string{"and", "urem", "trunc"}, in.Op) && len(p.pointers(p.facts.Of(operand(in, 0)))) > 0
}

func (p *planReader) isLowerBound(c comparison) bool {
	return c.test == "ge" && !p.trip.IsZero() && c.gap().Parallels(p.trip)
}

// wide is the size from which on an index is taken never to reach its limit.
const wide = 1 << 24

// upperBound reads `n - 257 >= -253`, unsigned, into which clang folds a least and a greatest count.
func (p *planReader) upperBound(c comparison) loop.Expr {
	limit, isConstant := c.right.Int64()
	if isConstant && -wide < limit && limit < 0 && c.test == "ge" && strings.HasPrefix(c.Predicate(), "u") {
		return p.relation(symbolic.Int(-1).Sub(c.left), loop.OpGreaterOrEqual)
	}
	return loop.Expr{}
}

// readWrap keeps the tests that an index does not wrap, if it is so narrow that it really might.
func (p *planReader) readWrap(all clause) loop.Expr {
	c := all[0]
	if limit, ok := c.left.Int64(); ok && len(all) == 1 && c.test == "ge" && 1 < limit && limit < wide {
		return p.relation(c.gap(), loop.OpGreaterOrEqual)
	}
	if !slices.ContainsFunc(all, func(c comparison) bool { return p.Function.Module.Bits(c.Type()) < 32 }) {
		return p.upperBound(c)
	}
	for _, a := range p.accessed() {
		if access := p.spell(a.Instruction); a.Change == facts.Computed && access.Known() {
			return loop.Compose(loop.OpNoWrap, access)
		}
	}
	return loop.Compose(loop.OpNoWrap)
}

// relation spells `gap == 0` or `gap >= 0` as a person would: in lowest terms, with no negative term, and with
// `>` or `<` where that saves a constant. It is unknown if it is always true or false, or has a value with no name.
func (p *planReader) relation(gap symbolic.Expr, op loop.Op) loop.Expr {
	unit := gap.WithoutOffset().Unit()
	if unit == 0 || op == loop.OpEqual && gap.Offset()%unit != 0 {
		return loop.Expr{}
	}
	offset := gap.Offset() / unit
	if gap.Offset()%unit < 0 {
		offset--
	}
	left, right := gap.WithoutOffset().Divide(unit).Signs()
	if left.IsZero() {
		left, right, offset = right, left, -offset
		if op == loop.OpGreaterOrEqual {
			op = loop.OpLessOrEqual
		}
	}
	switch {
	case op == loop.OpGreaterOrEqual && offset == -1:
		op, offset = loop.OpGreater, 0
	case op == loop.OpLessOrEqual && offset == 1:
		op, offset = loop.OpLess, 0
	}
	return loop.Compose(op, p.facts.Spell(left, p.Names), p.facts.Spell(right.Plus(-offset), p.Names))
}
