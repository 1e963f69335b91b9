package vector

import (
	"math/bits"
	"slices"
	"strings"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// This file turns the branches in front of a vector loop into arithmetic on unbounded integers.
// The optimizer folds two tests into one unsigned comparison, or into a mask, and that is undone here:
//
//	icmp uge i64 %s, 32                        s >= 32 || s < 0
//	icmp ne (and i64 %s, 0x3fffffffffffffe0), 0   the same
//	icmp uge (add i32 %n, -513), -509          n >= 4 && n <= 512

// wide is the size from which on an index is taken never to reach its limit.
const wide = 1 << 24

// A comparison is an icmp with the outcome that the vector body needs, turned into "left test right".
type comparison struct {
	*ir.Instruction
	test        loop.Op // OpEqual, OpNotEqual or OpGreaterOrEqual.
	unsigned    bool
	left, right symbolic.Expr
	ofRing      bool // It tests the low bits of a value, as for `i & 511`.

	// How the instruction was changed to get there.
	swapped, strict bool
}

// A clause holds if one of its comparisons does.
type clause []comparison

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
	if isAnd == want {
		return slices.Concat(left, right)
	}
	return eitherOf(left, right)
}

// eitherOf multiplies out (a && b) || (c && d). It returns nothing if that gets too long.
func eitherOf[Alternatives ~[]T, T any](left, right []Alternatives) (all []Alternatives) {
	const most = 64 // They can double at each level.
	if len(left)*len(right) > most {
		return nil
	}
	for _, l := range left {
		for _, r := range right {
			all = append(all, slices.Concat(l, r))
		}
	}
	return all
}

var negations = map[string]string{"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}

func (p *planReader) compare(in *ir.Instruction, want bool) comparison {
	test := strings.TrimLeft(in.Predicate(), "su")
	if !want {
		test = negations[test]
	}
	c := comparison{Instruction: in, test: loop.OpGreaterOrEqual, unsigned: strings.HasPrefix(in.Predicate(), "u")}
	c.left, c.right = p.number(operand(in, 0)), p.number(operand(in, 1))
	if limit, isConstant := c.right.Int64(); isConstant {
		test = p.unmask(&c, test, limit)
	}
	c.swapped, c.strict = test == "lt" || test == "le", test == "lt" || test == "gt"
	if c.swapped {
		c.left, c.right = c.right, c.left
	}
	switch {
	case test == "eq":
		c.test = loop.OpEqual
	case test == "ne":
		c.test = loop.OpNotEqual
	case !c.strict:
	case c.left.IsConstant():
		c.left = c.left.Plus(-1)
	default:
		c.right = c.right.Plus(1)
	}
	return c
}

// unmask rewrites a comparison of `value & mask` with a constant as one of the value, and returns its new test.
func (p *planReader) unmask(c *comparison, test string, limit int64) string {
	and := p.Function.Def(operand(c.Instruction, 0))
	if and == nil || and.Op != "and" {
		return test
	}
	mask, isConstant := and.Operand(1).Int()
	value, unit := p.number(operand(and, 0)), mask&-mask
	if isOneRun := bits.OnesCount64(uint64(mask+unit)) <= 1; !isConstant || !isOneRun || unit <= 0 || unit >= wide {
		return test
	}
	if 0 < mask && mask < wide {
		c.ofRing = true
		// The low bits of the count stand for it, since another check sees that it fits.
		if unit == 1 && limit != 0 && p.isCount(value) {
			c.left = value
			if test == "ne" && limit == mask {
				return "lt"
			}
		}
		return test
	}
	// The bits that the mask clears at the top are those that scaling to bytes would shift out.
	if mask > 0 && limit > mask/2 {
		limit -= mask + unit
	}
	switch {
	case unit > 1 && (test == "eq" || test == "ne"):
		c.left, c.right, c.unsigned = value.Plus(-limit), symbolic.Int(unit), true
		return map[string]string{"eq": "lt", "ne": "ge"}[test]
	case unit == 1, limit%unit == 0 && (test == "lt" || test == "ge"), (limit+1)%unit == 0 && (test == "le" || test == "gt"):
		c.left, c.right = value, symbolic.Int(limit)
	}
	return test
}

func (c comparison) gap() symbolic.Expr { return c.left.Sub(c.right) }

// testsOverflow reports the form `start + n >= start`, which only a sum that wraps can fail.
func (c comparison) testsOverflow() bool {
	return c.unsigned && !c.left.IsConstant() && !c.right.IsConstant() &&
		slices.ContainsFunc(c.right.Symbols(), func(s *symbolic.Symbol) bool { return !slices.Contains(c.gap().Symbols(), s) })
}

func (c comparison) is(names ...marks.Prefix) bool { return marks.Prefixes(names).Starts(c.Name) }

func (c comparison) bits() int { return c.Block.Function.Module.Bits(c.Operand(0).Type) }

// meaning returns choices that all hold just when the comparison does. As unsigned, a negative value is the greater.
func (c comparison) meaning() []choice {
	plain := relation{c.gap(), c.test}
	if !c.unsigned || c.test != loop.OpGreaterOrEqual {
		return []choice{{plain}}
	}
	negative, notNegative := atLeast(symbolic.Int(-1), c.left), atLeast(c.right, symbolic.Expr{})
	switch {
	case c.right.IsConstant() && c.right.Offset() < 0:
		return []choice{{plain}, {negative}}
	case c.right.IsConstant(), c.is(marks.DistanceCheck) && !c.left.IsConstant():
		return []choice{{plain, negative}}
	case c.left.IsConstant() && c.left.Offset() < 0:
		return []choice{{plain, notNegative}}
	case c.left.IsConstant():
		return []choice{{plain}, {notNegative}}
	}
	return []choice{{plain}}
}

func (all clause) meaning() []choice {
	choices := all[0].meaning()
	for _, c := range all[1:] {
		choices = eitherOf(choices, c.meaning())
	}
	return choices
}
