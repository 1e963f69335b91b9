package vector

import (
	"math/bits"
	"slices"

	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file spells the checks that an index of less than 32 bits does not wrap (SCEVExpander::generateOverflowCheck):
//
//	%room = xor i8 %start, -1
//	%last = trunc i64 %count.less.1 to i8
//	%wraps = icmp ult i8 %room, %last

// spellWrap says that the accesses do not wrap. The check does not cover an iteration
// that runs outside the vector loop, so where there is one, only its arithmetic is exact.
func (p *planReader) spellWrap(all clause) []loop.Expr {
	accesses := p.wrappingAccesses(all[0].bits())
	if p.outside != 0 || len(accesses) == 0 {
		if arithmetic := p.spellNarrow(all); arithmetic.Known() {
			return []loop.Expr{arithmetic}
		}
	}
	if len(accesses) == 0 {
		return []loop.Expr{loop.Compose(loop.OpNoWrap)}
	}
	return lists.Map(accesses, p.noWrap)
}

// noWrap takes an access as it is written if its subscript has a cast, which names leave out.
func (p *planReader) noWrap(a facts.Access) loop.Expr {
	access := p.spell(a.Instruction)
	isSum := access.Op == loop.OpIndex && slices.Contains([]loop.Op{loop.OpAdd, loop.OpSubtract}, access.Operands[1].Op)
	if written := p.Text.AccessAt(place(a.Instruction)); isSum && macroOf(written) == "" {
		access = loop.FirstKnown(loop.Verbatim(written), access)
	}
	return loop.Compose(loop.OpNoWrap, access)
}

// wrappingAccesses returns those whose subscript is cut to some bits, and those that the vector body takes to be contiguous all the same.
func (p *planReader) wrappingAccesses(width int) (found []facts.Access) {
	p.askSource(func(source *facts.Loop) {
		found = lists.Filter(source.AllAccesses(), func(a facts.Access) bool {
			return slices.ContainsFunc(source.Unknowns(a.Address), func(value string) bool {
				return followsCounter(source, value) && keptBits(source.Def(value)) == width
			})
		})
	})
	found = lists.Filter(found, p.survives)
	for _, a := range p.accessed() {
		if a.Change == facts.Computed && (len(found) == 0 || isVector(a.Instruction) && a.Addressing == ir.Adjacent) {
			found = append(found, a)
		}
	}
	return lists.Filter(found, func(a facts.Access) bool { return p.spell(a.Instruction).Known() })
}

// followsCounter reports a value that is computed from variables of the loop, and from no data.
func followsCounter(source *facts.Loop, value string) bool {
	isVariable := func(in *ir.Instruction) bool { return in.Op == "load" && source.IsVariable(in.Pointer()) }
	change := source.ChangeOf(value)
	return change == facts.Computed || change == facts.DataDependent && lists.All(source.Inputs(value), isVariable)
}

// keptBits returns how many low bits a mask, a remainder or a widening keeps, or 0.
func keptBits(in *ir.Instruction) int {
	if in == nil {
		return 0
	}
	switch constant, _ := in.Operand(1).Int(); in.Op {
	case "zext", "sext":
		return in.Block.Function.Module.Bits(in.Operand(0).Type)
	case "and":
		return exponent(constant + 1)
	case "urem", "srem":
		return exponent(constant)
	}
	return 0
}

func exponent(power int64) int {
	if power&(power-1) != 0 {
		return 0
	}
	return bits.TrailingZeros64(uint64(power))
}

// spellWideWrap names the accesses whose unsigned subscript may well pass 0, since a condition then skips them:
// `if (i >= k) a[i - k]`. Any other index of 32 bits that wrapped would leave its array.
func (p *planReader) spellWideWrap() []loop.Expr {
	var skipped []facts.Access
	p.askSource(func(source *facts.Loop) {
		skipped = lists.Filter(source.AllAccesses(), func(a facts.Access) bool {
			address := source.Def(a.Target)
			if address == nil || a.IsUniform() || p.Source.AlwaysRuns(a.Block) {
				return false
			}
			widened := source.Def(operand(address, len(address.Operands())-1))
			return widened != nil && widened.Op == "zext" && opcodeOf(source.Def(operand(widened, 0))) == "sub"
		})
	})
	return lists.Map(skipped, p.noWrap)
}

func opcodeOf(in *ir.Instruction) string {
	if in == nil {
		return ""
	}
	return in.Op
}

// spellNarrow writes an unsigned comparison of narrow values with masks: `(s & 255) + n <= 256`.
func (p *planReader) spellNarrow(all clause) loop.Expr {
	c := all[0]
	if len(all) > 1 || !c.unsigned || c.test != loop.OpGreaterOrEqual {
		return loop.Expr{}
	}
	gap := p.unsignedValue(operand(c.Instruction, 0), c.bits()).Sub(p.unsignedValue(operand(c.Instruction, 1), c.bits()))
	if c.swapped {
		gap = gap.Neg()
	}
	return p.spellRelation(relation{gap.Plus(-int64(count(c.strict))), c.test})
}

// unsignedValue returns a narrow value as a number from 0 up.
func (p *planReader) unsignedValue(value string, width int) symbolic.Expr {
	top, n := int64(1)<<width-1, p.lowBits(value)
	added, _ := n.WithoutOffset().Signs()
	switch {
	case n.IsConstant():
		return symbolic.Int(n.Offset() & top)
	case p.isCount(n):
		return n // Another check sees that it fits.
	case added.IsZero():
		return symbolic.Int(top).Sub(p.masked(n.Neg().Plus(-1), top))
	}
	return p.masked(n, top)
}

// lowBits returns a number that has the same low bits as a narrow value.
func (p *planReader) lowBits(value string) symbolic.Expr {
	return p.number(value).Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if in := p.Function.Def(p.facts.Origin(s).Value); in != nil && in.Op == "trunc" {
			return p.number(operand(in, 0))
		}
		return s.Expr()
	})
}

// masked returns an unknown that stands for n & mask.
func (p *planReader) masked(n symbolic.Expr, mask int64) symbolic.Expr {
	s := symbolic.Named("#"+n.Key(), 0, symbolic.Between(0, mask))
	p.spellings[s] = loop.Compose(loop.OpBitAnd, p.spellNumber(n), loop.Int(mask))
	return s.Expr()
}
